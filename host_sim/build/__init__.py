"""Makes the files that go onto a handheld. host_sim.flash puts them there."""
