//! One move as people write it: SAN, long algebraic, UCI or figurines, with or without decoration.

use arrayvec::ArrayVec;
use shakmaty::fen::Fen;
use shakmaty::{
    Bitboard, CastlingSide, Chess, EnPassantMode, File, Move, Position, Rank, Role, Square,
};

use crate::arrivals::{Arrivals, arrivals};
use crate::error::excerpt;
use crate::glyphs::is_decoration;
use crate::{Language, PositionError};

/// Stands for a letter that is no piece in the language being read. P is the Dutch knight, so it is
/// never read as a pawn.
const FOREIGN: u8 = b'_';

/// This has room for more letters than any move has.
type Letters = ArrayVec<u8, 8>;

/// What the text says of a move that is not castling.
struct Pattern {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

pub fn read_move(position: &Chess, text: &str, language: Language) -> Result<Move, PositionError> {
    let letters = essential_letters(text, language);
    let candidates = match letters.as_slice() {
        b"OO" | b"00" | b"oo" => castle(position, CastlingSide::KingSide),
        b"OOO" | b"000" | b"ooo" => castle(position, CastlingSide::QueenSide),
        _ => match Pattern::parse(&letters) {
            Some(pattern) => pattern.legal_matches(position),
            None if Pattern::parse(&replaced(&letters, FOREIGN, b'Q')).is_some() => {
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

/// Whether a rook's move that is illegal would be the king's in Spanish, French or Italian.
pub fn is_romance_king_move(position: &Chess, text: &str) -> bool {
    text.starts_with('R') && read_move(position, text, Language::French).is_ok()
}

/// Where the text takes a king, legally or not.
pub fn king_destination(text: &str, language: Language) -> Option<Square> {
    let pattern = Pattern::parse(&essential_letters(text, language))?;
    (pattern.role == Some(Role::King)).then_some(pattern.to)
}

fn essential_letters(text: &str, language: Language) -> Letters {
    let text = text.trim_end_matches(is_decoration);
    let text = text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")).unwrap_or(text);
    let letter = |character: char| match character {
        'a'..='h' | '0'..='9' | 'O' => Some(character as u8),
        'x' | 'X' | '×' | ':' | '-' | '–' | '—' | '‑' | '−' | '=' | '/' | '+' | '(' | ')' => {
            None
        }
        '♙' | '♟' => None,
        'A'..='Z' => Some(language.in_english(character as u8).unwrap_or(FOREIGN)),
        '♔' | '♚' => Some(b'K'),
        '♕' | '♛' => Some(b'Q'),
        '♖' | '♜' => Some(b'R'),
        '♗' | '♝' => Some(b'B'),
        '♘' | '♞' => Some(b'N'),
        _ if character.is_uppercase() => Some(FOREIGN),
        _ if character.is_ascii_lowercase() => Some(character as u8),
        _ => Some(b'?'),
    };
    let mut letters = Letters::new();
    for character in text.chars() {
        let _ = letter(character).map(|letter| letters.try_push(letter));
    }
    letters
}

fn replaced(letters: &Letters, old: u8, new: u8) -> Letters {
    letters.iter().map(|&letter| if letter == old { new } else { letter }).collect()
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

    fn legal_matches(&self, position: &Chess) -> Arrivals {
        let from =
            self.from_file.zip(self.from_rank).map(|(file, rank)| Square::from_coords(file, rank));
        let standing = from.and_then(|from| position.board().role_at(from));
        let role = self.role.or(standing).unwrap_or(Role::Pawn);
        // A pawn that names no file goes straight ahead.
        let from_file = self.from_file.or((role == Role::Pawn).then(|| self.to.file()));
        let origins = from_file.map_or(Bitboard::FULL, Bitboard::from_file)
            & self.from_rank.map_or(Bitboard::FULL, Bitboard::from_rank);

        let moves = arrivals(position, role, origins, self.to, self.promotion);
        if !moves.is_empty() || role != Role::King || self.promotion.is_some() {
            return moves;
        }
        let is_meant = |&castling: &Move| {
            let king_to = castling.castling_side().map(|side| side.king_to(position.turn()));
            castling.from() == from && (king_to == Some(self.to) || castling.to() == self.to)
        };
        CastlingSide::ALL
            .into_iter()
            .flat_map(|side| castle(position, side))
            .filter(is_meant)
            .collect()
    }
}

fn castle(position: &Chess, side: CastlingSide) -> Arrivals {
    position.castling_moves(side).first().copied().into_iter().collect()
}
