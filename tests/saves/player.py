"""Plays as people do: towards a win, with slips, undos, restarts and changes of mind."""

import copy
from functools import cache
from pathlib import Path

from engine.deals import deal
from engine.game import Game
from engine.history import UNDECIDED, decode
from engine.rules import can_finish, destinations, is_won
from firmware.saves.state import AUTOPLAY, PLAYED, SETTING_CHOICES, WON

DEALS = (*range(1, 21), 2**31, 8589934591)


def snapshot(state):
    """Every attribute of a State and its Game, so that a field that is not saved is noticed."""
    game = dict(vars(state.game))
    history = game.pop("history")
    game["history"] = history.done, [history.entry(index) for index in range(history.size)]
    game["verdicts"] = [history.verdict(done) for done in range(history.size + 1)]
    fields = {**vars(state), **game, "game": None}
    return {name: copy.copy(value) for name, value in fields.items()}


@cache
def winning_line(number, autoplay=True):
    wanted = [str(number), "safe" if autoplay else "off"]
    for words in map(str.split, Path(__file__).with_name("wins.txt").read_text().splitlines()):
        if words[:2] == wanted:
            return [decode(int(move, 16)) for move in words[2:]]
    return []


def wander(state, rng):
    """Any legal move. False if there is none."""
    game = state.game
    for source in rng.sample(range(12), 12):
        targets = destinations(game.position, source)
        if targets:
            game.move(source, rng.choice(targets))
            return True
    return False


def shuttle(state, moves):
    """Overflow the undo ring on deal 9, where one card can go to and fro for ever."""
    game = state.game
    game.begin(9, 4)
    for source, target in ((0, 8), (3, 9), (3, 10), (5, 11)):
        assert game.move(source, target)
    while game.moves < moves:
        source = next(pile for pile in range(12) if destinations(game.position, pile))
        assert game.move(source, destinations(game.position, source)[0])


class Player:
    """Counts games by simple rules of its own: a save must hold whatever the State does.

    `won` is a tally, kept outside the State, of the games won since the statistics were reset.
    """

    def __init__(self, rng):
        self.rng = rng
        self.game_id = self._games = 0
        self.won = self.ever_won = frozenset()
        self._way = {}
        for number in DEALS:
            self._learn(number)

    def _learn(self, number):
        for autoplay in (True, False):
            game = Game(number, autoplay)
            for move in winning_line(number, autoplay):
                self._way[bytes(game.position), autoplay] = move
                assert game.move(*move)

    def memory(self):
        return self.game_id, self.won, self.ever_won

    def go_back_to(self, memory):
        self.game_id, self.won, self.ever_won = memory

    def act(self, state):
        """Change something. True if that won the game."""
        game, rng = state.game, self.rng
        chance = rng.random()
        was_won = is_won(game.position)
        move = self._way.get((bytes(game.position), game.autoplay))
        if chance < 0.001:
            state.statistics[PLAYED] = state.statistics[WON] = 0
            self.won = frozenset()
        elif chance < 0.003:
            game.restart()
        elif chance < 0.02:
            setting = rng.randrange(len(SETTING_CHOICES))
            state.settings[setting] = rng.randrange(SETTING_CHOICES[setting])
            game.autoplay = bool(state.settings[AUTOPLAY])
        elif chance < 0.025:
            state.helped = True
            state.par = rng.randrange(256)
        elif chance < 0.027 or (was_won and chance < 0.6) or not (move or game.history.done):
            number = rng.choice(DEALS)
            cells = rng.randrange(4) if rng.random() < 0.2 else 4
            game.begin(deal(number) if rng.random() < 0.1 else number, cells)
            state.seconds = state.par = 0
            state.stage, state.numbered = rng.randrange(101), rng.random() < 0.5
            state.helped = state.play_counted = state.win_counted = False
            self.game_id = self._games = self._games + 1
        elif chance < 0.06:
            game.redo()
        elif chance < 0.1:
            wander(state, rng)
        elif can_finish(game.position) and chance < 0.5:
            game.finish()
        elif move and chance < 0.95:
            assert game.move(*move)
        else:
            game.undo()
        just_won = is_won(game.position) and not was_won
        if just_won and game.deal and self.game_id not in self.ever_won:
            self.won |= {self.game_id}
            self.ever_won |= {self.game_id}
        if rng.random() < 0.5:
            verdict = rng.randrange(1 if rng.random() < 0.1 else UNDECIDED, 8)
            game.history.judge(game.history.done, verdict)
        if game.moves and game.deal:
            self._count(state)
        return just_won

    def _count(self, state):
        state.statistics[PLAYED] += not state.play_counted
        state.play_counted = True
        if is_won(state.game.position) and not state.win_counted:
            state.win_counted = True
            state.statistics[WON] += 1
            state.statistics[self.rng.randrange(2, len(state.statistics))] += 1000
            state.stars[self.rng.randrange(len(state.stars))] = self.rng.randrange(256)
            state.recent[:] = self.rng.randbytes(len(state.recent))
