/// Scaled losses, under the paper's parameters, up to which an option looks good and from which it looks bad.
const GOOD: f64 = 0.1;
const BAD: f64 = 0.25;
/// The least swing, either way, of a trap or a late find.
const MARKED_SWING: f64 = 0.5;

/// An option whose loss changes markedly with depth. It displays as "trap" or "late find".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum SwingKind {
    /// It looks good at some depth, and is bad.
    #[strum(to_string = "trap")]
    Trap,
    /// It looks bad at some depth, and is good.
    #[strum(to_string = "late find")]
    LateFind,
}

impl SwingKind {
    /// Tells an option's kind from its scaled loss at each depth.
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
}
