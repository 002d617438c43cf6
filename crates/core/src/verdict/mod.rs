//! The fourth stage: the grade of the move played, and the reason for it.

mod confirmation;
mod contest;
mod explanation;
mod fault;
mod grade;
mod grading;
mod material;
mod practical;
mod values;

pub use confirmation::Confirmer;
pub use contest::{Contender, Contest, with_forecast};
pub use fault::{Fault, decisive_mate, depth_of_the_point, spoils_a_win};
pub use grade::{Grade, Verdict, is_sound};
pub use material::{Gain, balance, is_recapture, sacrificed, taken_by};
pub use values::{mate, points_between};
