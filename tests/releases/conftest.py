from tests.host_sim.conftest import ask, run

__all__ = ["ask", "run"]
