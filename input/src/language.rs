use std::str::FromStr;

/// The language whose piece letters the moves are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`: K, Q, R, B, N.
    #[default]
    English,
    /// `de`: K, D, T, L, S.
    German,
    /// `es`: R, D, T, A, C.
    Spanish,
    /// `fr`: R, D, T, F, C.
    French,
    /// `it`: R, D, T, A, C.
    Italian,
    /// `nl`: K, D, T, L, P.
    Dutch,
}

impl Language {
    /// King, queen, rook, bishop and knight.
    pub(crate) fn letters(self) -> &'static [u8; 5] {
        match self {
            Self::English => b"KQRBN",
            Self::German => b"KDTLS",
            Self::Spanish | Self::Italian => b"RDTAC",
            Self::French => b"RDTFC",
            Self::Dutch => b"KDTLP",
        }
    }

    /// The English letter for one of this language's.
    pub(crate) fn in_english(self, letter: u8) -> Option<u8> {
        let place = self.letters().iter().position(|&own| own == letter)?;
        Some(Self::English.letters()[place])
    }
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        Ok(match code.to_lowercase().as_str() {
            "en" => Self::English,
            "de" => Self::German,
            "es" => Self::Spanish,
            "fr" => Self::French,
            "it" => Self::Italian,
            "nl" => Self::Dutch,
            _ => return Err("the languages are en, de, es, fr, it and nl"),
        })
    }
}
