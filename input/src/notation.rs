//! One move as people write it: SAN, long algebraic, UCI or figurines, with or without decoration.

use shakmaty::fen::Fen;
use shakmaty::{
    CastlingSide, Chess, EnPassantMode, File, Move, MoveList, Position, Rank, Role, Square,
};

use crate::PositionError;
use crate::error::excerpt;

/// The piece letters of Dutch, French, German, Italian and Spanish that English does not use.
/// P is the Dutch knight, so it is never read as a pawn.
const FOREIGN_LETTERS: &[u8] = b"ACDFLPST";

/// What the text says of a move that is not castling.
struct Pattern {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

pub fn read_move(position: &Chess, text: &str) -> Result<Move, PositionError> {
    let letters = essential_letters(text);
    let candidates = match letters.as_slice() {
        b"OO" | b"00" | b"oo" => position.castling_moves(CastlingSide::KingSide),
        b"OOO" | b"000" | b"ooo" => position.castling_moves(CastlingSide::QueenSide),
        _ => match Pattern::parse(&letters) {
            Some(pattern) => pattern.legal_matches(position),
            None if is_foreign(&letters) => {
                return Err(PositionError::ForeignMove { text: excerpt(text) });
            }
            None => return Err(PositionError::UnreadableMove { text: excerpt(text) }),
        },
    };
    let fen = || Fen::from_position(position, EnPassantMode::Legal).to_string();
    match candidates[..] {
        [only] => Ok(only),
        [] => Err(PositionError::IllegalMove { text: excerpt(text), fen: fen() }),
        _ => Err(PositionError::AmbiguousMove { text: excerpt(text), fen: fen() }),
    }
}

fn essential_letters(text: &str) -> Vec<u8> {
    let text = text.trim_end_matches(is_decoration);
    let text = text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")).unwrap_or(text);
    let letter = |character: char| match character {
        'x' | '×' | ':' | '-' | '–' | '—' | '=' | '/' | '+' | '♙' | '♟' => None,
        '♔' | '♚' => Some(b'K'),
        '♕' | '♛' => Some(b'Q'),
        '♖' | '♜' => Some(b'R'),
        '♗' | '♝' => Some(b'B'),
        '♘' | '♞' => Some(b'N'),
        _ => Some(u8::try_from(character).unwrap_or(b'?')),
    };
    text.chars().filter_map(letter).collect()
}

/// Check marks and annotators' signs.
pub fn is_decoration(character: char) -> bool {
    "+#!?=-/~†‡±∓⩲⩱∞□⌓↑→⇆⨀–−‼⁇⁉⁈".contains(character)
}

fn is_foreign(letters: &[u8]) -> bool {
    let as_queen = |letter: &u8| if FOREIGN_LETTERS.contains(letter) { b'Q' } else { *letter };
    Pattern::parse(&letters.iter().map(as_queen).collect::<Vec<_>>()).is_some()
}

fn officer(letter: u8) -> Option<Role> {
    Role::from_char(char::from(letter)).filter(|&role| role != Role::Pawn)
}

impl Pattern {
    fn parse(mut letters: &[u8]) -> Option<Self> {
        let role = letters
            .first()
            .filter(|letter| letter.is_ascii_uppercase())
            .and_then(|&letter| officer(letter));
        letters = &letters[usize::from(role.is_some())..];
        let promotion = officer(*letters.last()?);
        letters = &letters[..letters.len() - usize::from(promotion.is_some())];

        let (from, to) = letters.split_last_chunk::<2>()?;
        let file = |letter: u8| File::from_char(char::from(letter));
        let rank = |letter: u8| Rank::from_char(char::from(letter));
        let (from_file, from_rank) = match *from {
            [] => (None, None),
            [letter] if file(letter).is_some() => (file(letter), None),
            [digit] if role.is_some() => (None, Some(rank(digit)?)),
            [letter, digit] => (Some(file(letter)?), Some(rank(digit)?)),
            _ => return None,
        };
        Some(Self { role, from_file, from_rank, to: Square::from_ascii(to).ok()?, promotion })
    }

    fn legal_matches(&self, position: &Chess) -> MoveList {
        let from =
            self.from_file.zip(self.from_rank).map(|(file, rank)| Square::from_coords(file, rank));
        let standing = from.and_then(|from| position.board().role_at(from));
        let role = self.role.or(standing).unwrap_or(Role::Pawn);
        // A pawn that names no file goes straight ahead.
        let from_file = self.from_file.or((role == Role::Pawn).then(|| self.to.file()));

        let mut moves = position.san_candidates(role, self.to);
        moves.retain(|candidate| {
            candidate.promotion() == self.promotion
                && candidate.from().is_some_and(|from| {
                    from_file.is_none_or(|file| from.file() == file)
                        && self.from_rank.is_none_or(|rank| from.rank() == rank)
                })
        });
        if moves.is_empty()
            && standing == Some(Role::King)
            && role == Role::King
            && self.promotion.is_none()
        {
            moves = position.legal_moves();
            moves.retain(|candidate| {
                let castles_there = |side: CastlingSide| side.king_to(position.turn()) == self.to;
                candidate
                    .castling_side()
                    .is_some_and(|side| castles_there(side) || candidate.to() == self.to)
                    && candidate.from() == from
            });
        }
        moves
    }
}
