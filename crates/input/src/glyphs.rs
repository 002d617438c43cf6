//! Annotators' signs, as PGN numbers them.

/// A numeric annotation glyph, written `$n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// A longer sign stands before any that it starts with.
const SIGNS: [(&str, u8); 33] = [
    ("!!", 3),
    ("‼", 3),
    ("??", 4),
    ("⁇", 4),
    ("!?", 5),
    ("⁉", 5),
    ("?!", 6),
    ("⁈", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+–", 18),
    ("+−", 18),
    ("-+", 19),
    ("–+", 19),
    ("−+", 19),
    ("=", 10),
    ("∞", 13),
    ("⨀", 22),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
];

impl Glyph {
    pub const GOOD: Self = Self(1);
    pub const MISTAKE: Self = Self(2);
    pub const BRILLIANT: Self = Self(3);
    pub const BLUNDER: Self = Self(4);
    pub const INTERESTING: Self = Self(5);
    pub const DUBIOUS: Self = Self(6);
    pub const NOVELTY: Self = Self(146);

    /// The suffix, if it is one of the six that judge a move.
    pub fn suffix(self) -> Option<&'static str> {
        self.sign().filter(|_| self.0 <= Self::DUBIOUS.0)
    }

    /// How it is written in print, if it has a sign.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|&&(_, number)| number == self.0).map(|&(sign, _)| sign)
    }

    /// The first glyph among a run of signs, and where it ends. Check marks are none.
    pub(crate) fn first_in(signs: &str) -> Option<(Self, usize)> {
        signs.char_indices().find_map(|(start, _)| {
            let (sign, number) = SIGNS.iter().find(|(sign, _)| signs[start..].starts_with(sign))?;
            Some((Self(*number), start + sign.len()))
        })
    }
}

/// Check marks and annotators' signs.
pub fn is_decoration(character: char) -> bool {
    match character {
        '+' | '#' | '!' | '?' | '=' | '-' | '/' | '~' => true,
        _ => !character.is_ascii() && "†‡±∓⩲⩱∞□⌓↑→⇆⨀–−‼⁇⁉⁈".contains(character),
    }
}
