/// The language whose piece letters the moves are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive, parse_err_ty = Refusal, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Language {
    /// `en`: K, Q, R, B, N.
    #[strum(serialize = "en")]
    #[default]
    English,
    /// `de`: K, D, T, L, S.
    #[strum(serialize = "de")]
    German,
    /// `es`: R, D, T, A, C.
    #[strum(serialize = "es")]
    Spanish,
    /// `fr`: R, D, T, F, C.
    #[strum(serialize = "fr")]
    French,
    /// `it`: R, D, T, A, C.
    #[strum(serialize = "it")]
    Italian,
    /// `nl`: K, D, T, L, P.
    #[strum(serialize = "nl")]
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
        let place = self.letters().iter().position(|&known| known == letter)?;
        Some(Self::English.letters()[place])
    }
}

type Refusal = &'static str;

fn unknown(_: &str) -> Refusal {
    "the languages are en, de, es, fr, it and nl"
}

serde_plain::derive_serialize_from_display!(Language);
serde_plain::derive_deserialize_from_fromstr!(Language, "en, de, es, fr, it or nl");
