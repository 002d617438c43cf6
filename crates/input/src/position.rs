use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Move, Position as _, PositionErrorKinds as Fault,
};

use crate::error::excerpt;
use crate::{Language, PositionError, notation};

type Refusal = shakmaty::PositionError<Chess>;

/// The limit leaves a list of moves room for all: with 26 queens a side can have more than shakmaty's
/// holds.
const MOST_PIECES: usize = 20;
/// Older positions than so many plies cannot matter, since the game is long drawn by then.
const LONGEST_HISTORY: usize = 256;
/// A model of players looks at so many moves.
const RECENT_MOVES: usize = 4;

const FAULTS: [(Fault, &str); 8] = [
    (Fault::EMPTY_BOARD, "the board is empty"),
    (Fault::MISSING_KING, "a king is missing"),
    (Fault::TOO_MANY_KINGS, "a side has more than one king"),
    (Fault::PAWNS_ON_BACKRANK, "a pawn stands on a back rank"),
    (Fault::INVALID_CASTLING_RIGHTS, "the castling rights do not fit the kings and rooks"),
    (Fault::INVALID_EP_SQUARE, "no pawn has just passed the en passant square"),
    (Fault::OPPOSITE_CHECK, "the side that is not to move is in check"),
    (Fault::IMPOSSIBLE_CHECK, "no move could have given this check"),
];

/// A legal position of chess or Chess960, with the moves that matter for repetitions.
///
/// ```
/// # use plydepth_input::Position;
/// let mut position = Position::default();
/// position.play("e4")?;
/// position.play("g8f6")?;
/// assert_eq!(position.fen(), "rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
/// # Ok::<(), plydepth_input::PositionError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Position {
    now: Chess,
    /// The position after the last capture or pawn move; none before it can recur.
    base: Chess,
    since_base: Vec<Move>,
    /// The last moves, the latest first.
    recent: [Option<Move>; RECENT_MOVES],
}

impl Position {
    /// Reads a FEN, with or without its counters. Castling rights that only Chess960 allows make
    /// it a Chess960 position.
    ///
    /// # Errors
    /// If the text is no FEN, or the position is against the rules. A side may have up to 20 pieces.
    pub fn from_fen(fen: &str) -> Result<Self, PositionError> {
        Self::from_fen_as(fen, false)
    }

    /// Reads a FEN as one of Chess960, whatever its castling rights.
    ///
    /// # Errors
    /// It fails as [`Self::from_fen`] does.
    pub fn from_chess960_fen(fen: &str) -> Result<Self, PositionError> {
        Self::from_fen_as(fen, true)
    }

    #[allow(clippy::result_large_err, reason = "shakmaty's error holds the position")]
    fn read(
        fen: &str,
        chess960: bool,
        tolerate: impl FnOnce(Refusal) -> Result<Chess, Refusal>,
    ) -> Result<Self, PositionError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let unreadable = |cause: String| PositionError::UnreadableFen { fen: excerpt(fen), cause };
        let parsed: Fen = fields
            .join(" ")
            .replace(['–', '—', '−'], "-")
            .parse()
            .map_err(|cause| unreadable(format!("{cause}")))?;
        if fields.len() < 2 {
            return Err(unreadable("it does not say whose move it is".to_owned()));
        }
        let impossible = |cause| PositionError::ImpossibleFen { fen: excerpt(fen), cause };
        let board = &parsed.as_setup().board;
        if Color::ALL.iter().any(|&side| board.by_color(side).count() > MOST_PIECES) {
            return Err(impossible(format!(
                "a side has more than the limit of {MOST_PIECES} pieces"
            )));
        }
        let set_up =
            |mode| parsed.clone().into_position(mode).or_else(Refusal::ignore_too_much_material);
        let mode =
            if chess960 { CastlingMode::Chess960 } else { CastlingMode::detect(parsed.as_setup()) };
        let now: Chess = set_up(mode)
            .or_else(|refusal| {
                // Stale rights must not turn a rook that has moved into one of Chess960.
                let is_stale = refusal.kinds().contains(Fault::INVALID_CASTLING_RIGHTS);
                let is_plain =
                    fields.get(2).is_some_and(|rights| rights.chars().all(|c| "KQkq".contains(c)));
                if is_stale && is_plain && !chess960 {
                    set_up(CastlingMode::Standard)
                } else {
                    Err(refusal)
                }
            })
            .or_else(tolerate)
            .map_err(|refusal| impossible(causes(&refusal)))?;
        Ok(Self { base: now.clone(), now, since_base: Vec::new(), recent: [None; RECENT_MOVES] })
    }

    /// Reads a FEN that stands in a file. Editors leave castling rights and en passant squares behind that
    /// the board cannot have; those are dropped, and the warning for that comes with it.
    #[allow(clippy::result_large_err, reason = "shakmaty's error holds the position")]
    pub(crate) fn from_saved_fen(
        fen: &str,
        chess960: bool,
    ) -> Result<(Self, Option<String>), PositionError> {
        let mut warning = None;
        let position = Self::read(fen, chess960, |refusal| {
            warning = Some(format!("{}; what the board cannot have is dropped", causes(&refusal)));
            refusal.ignore_invalid_castling_rights().or_else(Refusal::ignore_invalid_ep_square)
        })?;
        Ok((position, warning))
    }

    /// Plays a move given in SAN, long algebraic or UCI notation.
    ///
    /// # Errors
    /// If the text is not exactly one legal move. The position then stays as it was.
    pub fn play(&mut self, text: &str) -> Result<(), PositionError> {
        self.play_legal(self.read_move(text)?);
        Ok(())
    }

    /// Plays moves that are separated by spaces or commas, with or without move numbers.
    ///
    /// # Errors
    /// At the first that is not legal. Those before it have been played.
    pub fn play_line(&mut self, moves: &str) -> Result<(), PositionError> {
        for word in moves.split(|c: char| c.is_whitespace() || c == ',') {
            let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let text =
                after_digits.strip_prefix('.').map_or(word, |rest| rest.trim_start_matches('.'));
            if !text.is_empty() {
                self.play(text)?;
            }
        }
        Ok(())
    }

    /// The FEN. It has an en passant square only if that capture is legal.
    pub fn fen(&self) -> String {
        Fen::from_position(&self.now, EnPassantMode::Legal).to_string()
    }

    /// Whether castling is written as king takes rook.
    pub fn is_chess960(&self) -> bool {
        self.now.castles().mode().is_chess960()
    }
}

/// Two positions are equal if their FENs are, and the same moves have led to them.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.fen() == other.fen()
            && self.is_chess960() == other.is_chess960()
            && self.since_base == other.since_base
            && self.recent == other.recent
    }
}

fn causes(refusal: &Refusal) -> String {
    let found = FAULTS.iter().filter(|(fault, _)| refusal.kinds().contains(*fault));
    let causes: Vec<&str> = found.map(|(_, cause)| *cause).collect();
    if causes.is_empty() { refusal.to_string() } else { causes.join("; ") }
}

/// For plydepth's own use: `plydepth` exports the type without this trait.
#[easy_ext::ext(PositionExt)]
pub impl Position
where
    Self: Sized,
{
    /// Reads a FEN, as one of Chess960 in any case if `chess960` is set.
    fn from_fen_as(fen: &str, chess960: bool) -> Result<Self, PositionError> {
        Self::read(fen, chess960, Err)
    }

    /// Reads a FEN, and lets through a check that no move could have given, since published perft suites
    /// hold such positions.
    fn from_fen_for_perft(fen: &str) -> Result<Self, PositionError> {
        Self::read(fen, false, Refusal::ignore_impossible_check)
    }

    fn read_move(&self, text: &str) -> Result<Move, PositionError> {
        notation::read_move(&self.now, text, Language::English)
    }

    fn play_legal(&mut self, chess_move: Move) {
        self.now.play_unchecked(chess_move);
        self.recent.rotate_right(1);
        self.recent[0] = Some(chess_move);
        if chess_move.is_zeroing() {
            self.base = self.now.clone();
            self.since_base.clear();
        } else {
            self.since_base.push(chess_move);
        }
        if self.since_base.len() == 2 * LONGEST_HISTORY {
            self.since_base.drain(..LONGEST_HISTORY).for_each(|old| self.base.play_unchecked(old));
        }
    }

    /// Returns the position that a legal line leads to.
    fn after(&self, line: &[Move]) -> Self {
        let mut position = self.clone();
        for &chess_move in line {
            position.play_legal(chess_move);
        }
        position
    }

    /// Returns the position with ranks reversed and colours exchanged, history included.
    #[allow(
        clippy::missing_panics_doc,
        clippy::result_large_err,
        reason = "the rules treat both colours alike"
    )]
    fn flipped(&self) -> Self {
        let flip = |chess: &Chess| {
            let setup = chess.to_setup(EnPassantMode::Legal).into_mirrored();
            let flipped = setup.position(chess.castles().mode());
            flipped
                .or_else(Refusal::ignore_too_much_material)
                .expect("the flipped position is legal")
        };
        let since_base =
            self.since_base.iter().map(|chess_move| chess_move.to_mirrored()).collect();
        let recent = self.recent.map(|step| step.map(Move::to_mirrored));
        Self { now: flip(&self.now), base: flip(&self.base), since_base, recent }
    }

    fn chess(&self) -> &Chess {
        &self.now
    }

    fn last_move(&self) -> Option<Move> {
        self.recent[0]
    }

    /// Returns up to three moves that led to the last one, in the order of the game.
    fn earlier_moves(&self) -> impl Iterator<Item = Move> {
        self.recent[1..].iter().rev().flatten().copied()
    }

    /// How often the game has been here before.
    fn earlier_occurrences(&self) -> usize {
        let key = |chess: &Chess| chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal);
        let now = key(&self.now);
        let mut earlier = self.base.clone();
        let was_the_same = |&&chess_move: &&Move| {
            let is_same = earlier.board() == self.now.board() && key(&earlier) == now;
            earlier.play_unchecked(chess_move);
            is_same
        };
        self.since_base.iter().filter(was_the_same).count()
    }

    /// An earlier position and the moves from there to this one.
    fn history(&self) -> (&Chess, &[Move]) {
        (&self.base, &self.since_base)
    }

    /// A move of this position as it stands in a line: Black's has its number only at the start.
    fn numbered(&self, san: &str, is_first: bool) -> String {
        match self.now.turn() {
            Color::White => format!("{}.{san}", self.now.fullmoves()),
            Color::Black if is_first => format!("{}...{san}", self.now.fullmoves()),
            Color::Black => san.to_owned(),
        }
    }

    fn uci(&self, chess_move: Move) -> String {
        chess_move.to_uci(self.now.castles().mode()).to_string()
    }

    fn san(&self, chess_move: Move) -> String {
        shakmaty::san::SanPlus::from_move(self.now.clone(), chess_move).to_string()
    }

    /// Each move of a legal line, numbered.
    fn sans(&self, line: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        let step = |(place, &chess_move): (usize, &Move)| {
            let text = position.numbered(&position.san(chess_move), place == 0);
            position.play_legal(chess_move);
            text
        };
        line.iter().enumerate().map(step).collect()
    }
}

/// A FEN, `startpos`, or moves from the start.
impl std::str::FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        if text.contains('/') || text.trim().is_empty() {
            return Self::from_fen(text);
        }
        let mut position = Self::default();
        let played = if text == "startpos" { Ok(()) } else { position.play_line(text) };
        played.map(|()| position).map_err(|cause| PositionError::NotAPosition {
            text: excerpt(text),
            cause: cause.to_string(),
        })
    }
}
