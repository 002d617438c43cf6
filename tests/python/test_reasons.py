"""Checks what reviews say of errors against python-chess.

Only the annotated PGN is read, so nothing here shares logic with plydepth. `PLYDEPTH_GAMES` may name
a file of further games to check.
"""

import io
import os
import re
import subprocess
import unittest
from collections import Counter
from pathlib import Path

import chess
import chess.pgn

PLYDEPTH = os.environ["PLYDEPTH"]
ROOT = Path(__file__).parents[2]
WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}
MOVE = r"\d+\.(?:\.\.)?[A-Za-z][\w=+#-]*"
LINE = rf"{MOVE}(?: (?:\d+\.)?(?:O-O(?:-O)?|[KQRBNa-h]\w*\d(?:=\w)?)[+#]?)*"
PIECE = r"the \w+(?: on \w\d)?"

# Each has an error of a kind that the example games lack.
POSITIONS = [
    ("6k1/1p2Qrb1/pq4p1/5b1p/PB1p4/4P1P1/5P1R/R3K3 w Q - 2 26", "Rb1"),
    ("r3k2r/pp3ppp/8/3N4/8/8/PP3PPP/R3K3 b - - 0 20", "h6"),
    ("r3k2r/pp3ppp/8/3N4/8/8/PP3PPP/R3K3 w - - 0 20", "h3"),
    ("r5k1/5ppp/8/8/8/8/5PPP/1Q4K1 w - - 0 30", "Qb7"),
    ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 60", "Qf7"),
    ("2kr1r2/R7/1Kp5/1p5p/8/7P/PP3p2/8 b - - 2 38", "Kb8"),
    ("4k3/5ppp/8/b7/8/2N5/1P3PPP/6K1 w - - 0 30", "b3"),
    ("7r/p7/8/2k5/8/8/P7/2B2K2 b - - 0 40", "Kd4"),
    ("6k1/pp3ppp/8/3q4/8/P2B4/1P3PPP/3R2K1 b - - 0 25", "a6"),
    ("4k3/1q3ppp/8/8/4N3/8/5PPP/4R1K1 b - - 0 30", "h6"),
    ("6k1/p4p2/4b1pp/8/7N/5PP1/P5KP/8 w - - 0 35", "a3"),
    ("8/r3kppp/5n2/3b2B1/8/8/1N3PPP/3R2K1 b - - 0 30", "h6"),
    ("8/7p/8/1P6/3k4/8/6KP/8 b - - 0 60", "Kd3"),
    ("rn1q1rk1/p1pp1ppp/1b2p3/8/8/3B4/PPP1QPPP/RN3RK1 b - - 0 15", "d6"),
]
OPENINGS = [
    "1. e4 e5 2. Nf3 Nf6 3. Nxe5 Nxe4 4. Qe2 Nf6",
    "1. e4 e6 2. d4 d5 3. e5 c5 4. c3 Nc6 5. Nf3 Qb6 6. Bd3 cxd4 7. cxd4 Nxd4 8. Nxd4 Qxd4",
    "1. e4 c5 2. Nf3 d6 3. c3 Nf6 4. Be2 Nxe4",
    "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5",
    "1. e4 e5 2. Nf3 Qh4 3. Nc3 Nc6 4. d4 Qh5 5. Bb5 d6 6. d5",
    "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6",
    "1. e4 c5 2. d4 cxd4 3. c3 dxc3 4. Nxc3 d6 5. Bc4 Nf6 6. e5 dxe5",
    "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qc6",
]


def games():
    texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("examples/*.pgn"))]
    texts += [f'[FEN "{fen}"]\n\n{move} *' for fen, move in POSITIONS]
    texts += [f"{moves} *" for moves in OPENINGS]
    more = [os.environ["PLYDEPTH_GAMES"]] if "PLYDEPTH_GAMES" in os.environ else []
    command = [PLYDEPTH, "analyze", "-", *more, "-fpgn", *([] if more else ["-d7"])]
    stream = io.StringIO(
        subprocess.check_output(command, input="\n\n".join(texts), encoding="utf-8")
    )
    return iter(lambda: chess.pgn.read_game(stream), None)


def name_of(board, square):
    return chess.piece_name(board.piece_type_at(square))


def play(board, line):
    """The boards along a line, with its start first."""
    boards = [board.copy()]
    for word in line.split():
        boards.append(boards[-1].copy())
        boards[-1].push_san(word.split(".")[-1])
    return boards


def lead(board, color):
    return sum(
        WORTH[name_of(board, square)] * (1 if piece.color == color else -1)
        for square, piece in board.piece_map().items()
    )


def pawns_in(words):
    """The worth of "a rook and two pawns for a knight"."""

    def worth(listed):
        counts = {"a": 1, "the": 1, "two": 2, "three": 3}
        found = re.findall(r"(\w+) (pawn|knight|bishop|rook|queen|exchange)", listed)
        return sum(int(counts.get(count, count)) * WORTH.get(kind, 2) for count, kind in found)

    won, _, given = words.partition(" for ")
    return worth(won) - worth(given)


class Claim:
    """One error's words, with the line that they are about."""

    def __init__(self, node):
        self.text = " ".join(" ".join(node.comments).split()).split("] ", 2)[-1]
        self.before = node.parent.board()
        self.after = node.board()
        self.error = node.move
        self.words = re.search(rf"{MOVE}[?!]+ (.*)", self.text)[1]
        is_missed = self.words.startswith("misses")
        self.start = self.before if is_missed else self.after
        lead_in = ("Better is" if "Better is" in self.words else "misses") if is_missed else "with"
        line = re.search(rf"(?:{lead_in}|mate in \d+:|draw by [a-z ]+:) ({LINE})", self.words)
        self.boards = play(self.start, line[1]) if line else []

    def board_after(self, numbered):
        """The board after one of the attacker's moves, and the later ones."""
        for ply in range(1, len(self.boards), 2):
            previous = self.boards[ply - 1]
            if previous.variation_san([self.boards[ply].peek()]).replace(" ", "") == numbered:
                return self.boards[ply:]
        raise AssertionError(f"{numbered} is not in the line")

    def square(self, board, words, color=None):
        """Where a named piece of the defender stands."""
        color = not self.start.turn if color is None else color
        _, kind, *place = words.split()
        squares = board.pieces(chess.PIECE_NAMES.index(kind), color)
        found = [s for s in squares if not place or chess.square_name(s) == place[1]]
        assert found, f"there is no {words}"
        return found[0]


def is_behind(board, attacker, front, back):
    """Whether a piece of `attacker` hits `front`, and would hit `back` through it."""
    without = board.copy()
    without.remove_piece_at(front)
    hits = board.attackers(attacker, front) & without.attackers(attacker, back)
    return bool(hits - board.attackers(attacker, back))


def hanging(claim, piece, blow):
    board = claim.board_after(blow)[0]
    target = board.peek().to_square
    return len(board.move_stack) == len(claim.start.move_stack) + 1 and (
        name_of(claim.start, target) == piece.split()[1]
        and piece.split()[3:] in ([], [chess.square_name(target)])
    )


def moved_piece(claim, piece, blow):
    return hanging(claim, piece, blow) and claim.boards[1].peek().to_square == claim.error.to_square


def bait(claim, taken, piece, blow):
    return name_of(claim.before, claim.error.to_square) == taken and moved_piece(claim, piece, blow)


def undefended(claim, piece, blow):
    target = claim.boards[1].peek().to_square
    was_defended = target in claim.before.attacks(claim.error.from_square)
    is_defended = target in claim.after.attacks(claim.error.to_square)
    return was_defended and not is_defended and hanging(claim, piece, blow)


def threat(claim):
    passed = claim.before.copy()
    passed.push(chess.Move.null())
    reply = claim.boards[1].peek()
    if reply not in passed.legal_moves:
        return False
    is_capture = passed.is_capture(reply)
    passed.push(reply)
    return passed.is_checkmate() if claim.boards[1].is_checkmate() else is_capture


def fork(claim, blow, pieces):
    board, *later = claim.board_after(blow)
    targets = [claim.square(board, piece) for piece in re.findall(PIECE, pieces)]
    is_attacked = all(target in board.attacks(board.peek().to_square) for target in targets)
    return (
        len(targets) > 1
        and is_attacked
        and lead(later[-1], claim.start.turn) > lead(claim.start, claim.start.turn)
    )


def double_attack(claim, blow, square, piece):
    board, _, taken, *_ = claim.board_after(blow)
    target = claim.square(board, piece)
    is_attacked = target in board.attacks(board.peek().to_square)
    passed = board.copy()
    passed.push(chess.Move.null())
    threats = [passed.san(move) for move in passed.legal_moves]
    mates = any(square in threat and threat.endswith("#") for threat in threats)
    return mates and is_attacked and taken.peek().to_square == target


def pin(claim, blow, pinned, shielded):
    board = claim.board_after(blow)[0]
    return is_behind(
        board, claim.start.turn, claim.square(board, pinned), claim.square(board, shielded)
    )


def skewer(claim, blow, front, back):
    board, fled, taken, *_ = claim.board_after(blow)
    squares = claim.square(board, front), claim.square(board, back)
    moved = fled.peek().from_square, taken.peek().to_square
    return moved == squares and is_behind(board, claim.start.turn, *squares)


def discovery(claim, blow, piece, target):
    board = claim.board_after(blow)[0]
    source = claim.square(board, piece, claim.start.turn)
    square = claim.square(board, target)
    opened = board.peek().from_square
    return square in board.attacks(source) and opened in chess.SquareSet.between(source, square)


def trapped(claim, blow, piece):
    board = claim.board_after(blow)[0]
    square = claim.square(board, piece)
    worth = WORTH[name_of(board, square)]

    def is_safe(move):
        after = board.copy()
        after.push(move)
        is_trade = board.is_capture(move) and WORTH[name_of(board, move.to_square)] >= worth
        return is_trade or not after.attackers(after.turn, move.to_square)

    flights = [move for move in board.legal_moves if move.from_square == square]
    return board.is_attacked_by(claim.start.turn, square) and not any(map(is_safe, flights))


def defender(claim, blow, piece):
    board, _, taken, *_ = claim.board_after(blow)
    earlier = board.copy()
    guard = earlier.pop().to_square
    square = claim.square(board, piece)
    return square in earlier.attacks(guard) and taken.peek().to_square == square


def deflection(claim, blow, guard, piece):
    board, drawn, taken, *_ = claim.board_after(blow)
    source, square = claim.square(board, guard), claim.square(board, piece)
    reply = drawn.peek()
    return (
        reply.from_square == source
        and square in board.attacks(source)
        and square not in drawn.attacks(reply.to_square)
        and taken.peek().to_square == square
    )


def mate(claim, kind, moves):
    end = claim.boards[-1]
    # The line of a long mate is cut short.
    if not end.is_checkmate():
        return int(moves) > 1 and len(claim.boards) < 2 * int(moves)
    king = end.king(end.turn)
    if kind == "a back-rank ":
        home = 0 if end.turn else 7
        return chess.square_rank(king) == home and home in map(chess.square_rank, end.checkers())
    if kind == "a smothered ":
        return all(end.color_at(square) == end.turn for square in end.attacks(king))
    return len(claim.boards) <= 2 * int(moves)


def draw(claim, how):
    end = claim.boards[-1]
    if how == "perpetual check":
        return end.is_repetition(2) and all(board.is_check() for board in claim.boards[1::2][-2:])
    return {
        "repetition": end.is_repetition(2),
        "stalemate": end.is_stalemate(),
        "lack of material": end.is_insufficient_material(),
    }[how]


def material(claim, words):
    # The shown line may run on past the point where the material is counted.
    gains = {
        lead(board, claim.start.turn) - lead(claim.before, claim.start.turn)
        for board in claim.boards
    }
    return pawns_in(words) in gains


CHECKS = {
    rf"hangs (the \w+) to ({MOVE})": moved_piece,
    rf"takes a defended (\w+), and loses (the \w+) to ({MOVE})": bait,
    rf"leaves ({PIECE}) to ({MOVE})": hanging,
    rf"stops defending ({PIECE}), and leaves it to ({MOVE})": undefended,
    r"overlooks the threat": threat,
    rf"misses ({MOVE}), which takes ({PIECE})": lambda claim, blow, piece: hanging(
        claim, piece, blow
    ),
    rf"a fork: ({MOVE}) attacks ([^.]+)": fork,
    rf"({MOVE}) threatens mate on (\w\d) and attacks ({PIECE})": double_attack,
    rf"a pin: after ({MOVE}), ({PIECE}) is pinned to ({PIECE})": pin,
    rf"a skewer: after ({MOVE}), ({PIECE}) moves and ({PIECE}) falls": skewer,
    rf"a discovered attack: ({MOVE}) opens the line from ({PIECE}) to ({PIECE})": discovery,
    rf"a double check: ({MOVE})": lambda claim, blow: (
        len(claim.board_after(blow)[0].checkers()) > 1
    ),
    rf"after ({MOVE}), ({PIECE}) has no safe square": trapped,
    rf"({MOVE}) takes the guard of ({PIECE})": defender,
    rf"({MOVE}) draws ({PIECE}) away from ({PIECE})": deflection,
    rf"a promotion: ({MOVE})": lambda claim, blow: claim.board_after(blow)[0].peek().promotion,
    r"^[a-z, ]*?(?:allows|misses) (a \S+ )?mate in (\d+)": mate,
    r"a draw by ([a-z ]+):": draw,
    r"[Ii]s stalemate": lambda claim: claim.after.is_stalemate(),
    r"^(?!misses).*?(?:White|Black) wins? (.+?)(?: on balance)? with": material,
    r"^misses.*?, (?:winning|taking) (.+?)(?: on balance)?\.": material,
}


class Reasons(unittest.TestCase):
    def test_every_claim_holds_on_the_board(self):
        seen = Counter()
        for game in games():
            for node in game.mainline():
                if not re.search(rf"{MOVE}\?", " ".join(node.comments)):
                    continue
                with self.subTest(fen=node.parent.board().fen(), words=node.comments):
                    claim = Claim(node)
                    for pattern, check in CHECKS.items():
                        if found := re.search(pattern, claim.words):
                            seen[pattern] += 1
                            self.assertTrue(check(claim, *found.groups()), pattern)
        self.assertEqual([pattern for pattern in CHECKS if not seen[pattern]], [])
