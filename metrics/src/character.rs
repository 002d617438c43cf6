/// Scaled losses, under the paper's parameters, up to which an option looks good and from which it looks bad.
const GOOD: f64 = 0.1;
const BAD: f64 = 0.25;
/// The least swing, either way, that gives an option a character.
const MARKED_SWING: f64 = 0.5;

/// An option that is not what it seems at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    /// It looks good at some depth, and is bad.
    Trap,
    /// It looks bad at some depth, and is good.
    LateFind,
}

impl Character {
    /// From its scaled loss at each depth.
    pub fn of(losses: &[f64]) -> Option<Self> {
        let last = *losses.last()?;
        let swing: f64 = losses.iter().map(|loss| loss - last).sum();
        if swing <= -MARKED_SWING && last >= BAD && losses.iter().any(|&loss| loss <= GOOD) {
            Some(Self::Trap)
        } else if swing >= MARKED_SWING && last <= GOOD && losses.iter().any(|&loss| loss >= BAD) {
            Some(Self::LateFind)
        } else {
            None
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trap => "trap",
            Self::LateFind => "late find",
        }
    }
}
