"""Referees for the JSON of a record, written from the rules and sharing only geometry with the games."""

import json
from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path

import trisolve
from trisolve.geometry.grid import around, corners, neighbours, shape_of, strips
from trisolve.plugin import orientations, placements, preset

PIECES = json.loads((Path(trisolve.__file__).parent / "data" / "pieces.json").read_text(encoding="utf-8"))
SHAPES = {piece["id"]: shape_of(map(tuple, piece["cells"])) for piece in PIECES}
COLOURS = ["sapphire", "emerald", "ruby", "topaz", "amethyst"]


def best(results):
    return [player for player, result in enumerate(results) if result == max(results)]


def tile(name):
    return () if name == "joker" else tuple(map(int, name.split("-")))


def turns(values):
    return [values[n:] + values[:n] for n in range(3)]


def held(name):
    return min(turns(tile(name)))


def deck(name):
    values = {"deluxe": range(10), "junior": range(1, 6), "trioker": range(4)}.get(name, range(6))
    tiles = set(combinations_with_replacement(values, 3))
    return tiles | {min(turns(t[::-1])) for t in tiles if name in ("mirrored", "trioker")}


def agrees(table, cell, values):
    return all(
        table[other][corners(other).index(point)] == value
        for point, value in zip(corners(cell), values, strict=False)
        for other in around(point)
        if other != cell and table.get(other)
    )


def can_place(table, hand):
    free = {other for cell in table for other in neighbours(cell)} - set(table)
    return any(agrees(table, cell, turn) for cell in free for values in hand for turn in turns(values))


def dealt(event, tiles, size):
    assert event["do"] == "deal"
    hands = [list(map(held, hand)) for hand in event["hands"]]
    pool = set(tiles)
    for hand in hands:
        assert len(hand) == size
        for values in hand:
            pool.remove(values)
    return hands, pool


def lay(table, hand, event):
    (cell,), values = map(tuple, event["cells"]), tile(event["piece"])
    assert cell not in table and agrees(table, cell, values)
    assert any(other in table for other in neighbours(cell)) if table else cell == (0, 0)
    hand.remove(held(event["piece"]))
    table[cell] = values
    return cell, values


def triominos(record):
    count, options, events = len(record["players"]), record["options"], iter(record["events"])
    rules, scores, won = options["rules"], [0] * count, [0] * count
    for number in range(1000):
        size = {2: 9, 3: 7, 4: 7}.get(count, 6)
        hands, pool = dealt(next(events), deck(options["deck"]), size)
        gains = _round(events, hands, pool, rules, (record["first"] + number) % count)
        scores = [score + gain for score, gain in zip(scores, gains, strict=True)]
        won = [wins + (player in best(gains)) for player, wins in enumerate(won)]
        if (number == 2 or max(won) == 2) if options["match"] == "best-of-3" else max(scores) >= 400:
            break
    assert not list(events)
    return scores, best(won if options["match"] == "best-of-3" else scores)


def _round(events, hands, pool, rules, player):
    def rank(values):
        return len(set(values)) == 1, sum(values), sorted(values, reverse=True)

    table, gains, passes, draws = {}, [0] * len(hands), 0, 0
    while all(hands) and passes < len(hands):
        event = next(events)
        if not table and rules != "goliath":
            player = event["player"]
            assert rank(held(event["piece"])) == max(rank(values) for hand in hands for values in hand)
        assert event["player"] == player
        if event["do"] == "place":
            cell, values = lay(table, hands[player], event)
            hexagons = sum(all(other in table for other in around(point)) for point in corners(cell))
            points = sum(values) + ([0, 50, 60, 70] if rules == "goliath" else [0, 50, 100, 150])[hexagons]
            if len(beside := [other for other in neighbours(cell) if other in table]) == 1:
                (tip,) = set(corners(cell)) - set(corners(beside[0]))
                points += 40 * any(other in table for other in around(tip) if other != cell)
            if len(table) == 1 and rules == "pressman" and len(set(values)) == 1:
                points += 10 if values[0] else 40
        else:
            assert table and not can_place(table, hands[player][-1:] if draws else hands[player])
            assert (event["do"] == "draw") == (bool(pool) and not (rules == "goliath" and draws == 3))
            points = 0 if rules == "classic" else {"draw": -5, "pass": -10}[event["do"]]
        assert event["points"] == points
        gains[player] += points
        if event["do"] == "draw":
            pool.remove(held(event["piece"]))
            hands[player].append(held(event["piece"]))
            draws += 1
        else:
            passes, draws, player = (passes + 1) * (event["do"] == "pass"), 0, (player + 1) % len(hands)
    sums = [sum(map(sum, hand)) for hand in hands]
    due = {seat: -sums[seat] if hand else 25 for seat, hand in enumerate(hands)}
    if rules != "classic" and not all(hands):
        due = {hands.index([]): 25 + sum(sums)}
    elif rules == "goliath":
        due = {seat: sum(sums) - 2 * left for seat, left in enumerate(sums) if left == min(sums)}
    settled = [next(events) for _ in due]
    assert {event["player"]: event["points"] for event in settled if event["do"] == "settle"} == due
    return [gain + due.get(seat, 0) for seat, gain in enumerate(gains)]


def my_first(record):
    count, coins, events = len(record["players"]), record["options"]["level"] == 2, iter(record["events"])
    hands, pool = dealt(next(events), deck("junior") | ({()} if coins else set()), 5)
    start = next(events)
    assert (start["do"], start["cells"]) == ("start", [[0, 0]]) and start["piece"] != "joker"
    pool.remove(held(start["piece"]))
    table, scores, taken, out = {(0, 0): tile(start["piece"])}, [4 * coins] * count, 0, False
    for player in range(count * coins):
        assert next(events) == {"do": "settle", "player": player, "points": 4}
    while pool and not (out and (not coins or taken % count == 0)):
        event, player = next(events), (record["first"] + taken) % count
        assert event["player"] == player
        if event["do"] == "draw":
            assert not can_place(table, hands[player])
            pool.remove(held(event["piece"]))
            hands[player].append(held(event["piece"]))
        else:
            if event["do"] == "exchange":
                assert table.pop(tuple(event["cells"][0])) == ()
                hands[player].append(())
            lay(table, hands[player], event)
        assert (
            event["points"] == coins * {"place": 1, "exchange": 0, "draw": -(scores[player] > 0)}[event["do"]]
        )
        scores[player] += event["points"]
        taken, out = taken + 1, out or not hands[player]
    assert not list(events)
    return scores, best(scores if coins else [-len(hand) for hand in hands])


def bag():
    hexiamonds = [name for name in SHAPES if len(SHAPES[name]) == 6]
    copies = {1: 8, 2: 16, 3: 9, 4: 9, 5: 10, 6: 1, 7: 0}
    names = [name for name in SHAPES for _ in range(copies[len(SHAPES[name])])] + hexiamonds[:8]
    names.sort(key=lambda name: (len(SHAPES[name]), name))
    return Counter(f"{name} {COLOURS[n % 5]}" for n, name in enumerate(names))


def take(pool, cards):
    pool.subtract(cards)
    assert min(pool.values()) >= 0


def fits(board, tiles, cards, turning=True):
    return any(
        tiles.keys().isdisjoint(cells) and (turning or shape_of(cells) == SHAPES[card.split()[0]])
        for card in cards
        for cells in placements(SHAPES[card.split()[0]], board)
    )


def put(board, tiles, event, status, streaks):
    (name, colour), cells = event["piece"].split(), list(map(tuple, event["cells"]))
    assert shape_of(cells) in orientations(SHAPES[name]) and board.difference(tiles).issuperset(cells)
    bonds = sum(tiles.get(other) == colour for cell in cells for other in neighbours(cell))
    tiles.update(dict.fromkeys(cells, colour))
    open_lines = {line for cell in board.difference(tiles) for line in enumerate(strips(cell))}
    full = {line for cell in tiles for line in enumerate(strips(cell))} - open_lines
    for cell in [cell for cell in tiles if full & set(enumerate(strips(cell)))]:
        del tiles[cell]
    status["streak"] = status["streak"] + 1 if full else 0
    points = [0, 150, 400, 1000][min(3, len(full))] + 150 * max(0, len(full) - 3)
    points *= 1 + (status["streak"] - 1) / 2 if streaks else 1
    assert event["points"] == 10 * len(cells) + 50 * bonds + points
    status.update(score=event["points"], triples=int(len(full) >= 3), hexiamonds=int(len(cells) == 6))


def ranked(players):
    ranks = [(t["score"], t["triples"], t["tokens"], t["hexiamonds"]) for t in players]
    return [status["score"] for status in players], best(ranks)


def duel(record):
    count, options, events = len(record["players"]), record["options"], iter(record["events"])
    board, tiles, pool, stand = frozenset(preset(options["board"])), {}, bag(), []
    players, player, placed, size = [Counter(tokens=3) for _ in range(count)], record["first"], 0, 3
    while placed < min(120, options["rounds"] * count or 120):
        if not stand:
            event = next(events)
            stand = list(event["pieces"])
            assert event["do"] == "stand" and len(stand) == size
            take(pool, stand)
        status, size = players[player], 3
        if not status["tokens"] and not fits(board, tiles, stand, not options["paid-turns"]):
            break
        event = next(events)
        assert event["player"] == player
        if event["do"] == "place":
            stand.remove(event["piece"])
            put(board, tiles, event, status, options["streak"])
            turned = shape_of(map(tuple, event["cells"])) != SHAPES[event["piece"].split()[0]]
            status["tokens"] -= options["paid-turns"] and turned
            placed += 1
            player = (player + 1 + (count == 3 and options["fair-stand"] and not stand)) % count
        else:
            status["tokens"] -= 1
            if event["do"] == "reroll":
                pool.update(stand)
                size, stand = len(stand), []
            else:
                del tiles[(cell := tuple(event["cells"][0]))]
                assert tiles.keys().isdisjoint(neighbours(cell))
        assert status["tokens"] >= 0
    due = {seat: 100 * status["tokens"] for seat, status in enumerate(players) if status["tokens"]}
    assert [("settle", *pair) for pair in due.items()] == [
        (e["do"], e["player"], e["points"]) for e in events
    ]
    for seat, points in due.items():
        players[seat]["score"] += points
    return ranked(players)


def sprint(record):
    deal, *events = record["events"]
    board, hands = frozenset(preset(record["options"]["board"])), [list(hand) for hand in deal["hands"]]
    assert len(hands[0]) == 20 and all(hand == hands[0] for hand in hands)
    take(bag(), hands[0])
    tiles, players = [{} for _ in hands], [Counter() for _ in hands]
    for event in events:
        hands[event["player"]].remove(event["piece"])
        put(board, tiles[event["player"]], event, players[event["player"]], record["options"]["streak"])
    assert not any(fits(board, own, hand) for own, hand in zip(tiles, hands, strict=True))
    return ranked(players)


def referee(record):
    umpires = {
        "triominos": triominos,
        "my-first-triominos": my_first,
        "prism-duel": duel,
        "grid-sprint": sprint,
    }
    assert umpires[record["game"]](record) == (record["scores"], record["winners"])
