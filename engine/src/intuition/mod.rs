//! A network that says how much each move appeals to a person, with no search. Its logits are
//! straight lines in the rating, so one pass serves every rating.

mod family;
pub mod inputs;
pub mod layers;
mod move_rows;
mod position_rows;
mod products;
mod scene;
mod sight_rows;
mod situation;

use self::inputs::Inputs;
use self::layers::{Activations, Logit, NARROW, Quantised, WIDE, read_tables};
pub use self::situation::{RECENT_MOVES, Setting, Site, Situation};
use crate::Move;
use crate::nnue::kernel::{InstructionSet, Kernel};

pub struct Intuition<'a> {
    wide: Quantised<'a, WIDE>,
    narrow: Quantised<'a, NARROW>,
    instructions: InstructionSet,
    inputs: Inputs,
    activations: Activations,
}

impl<'a> Intuition<'a> {
    /// Returns none unless `bytes` is a network's file.
    pub fn new(bytes: &'a [u8], instructions: InstructionSet) -> Option<Self> {
        let (wide, narrow) = read_tables(bytes)?;
        let (inputs, activations) = Default::default();
        Some(Self { wide, narrow, instructions, inputs, activations })
    }

    /// Returns the logit of every legal move.
    pub fn logits(&mut self, situation: &Situation) -> Vec<(Move, Logit)> {
        crate::with_kernel!(self.instructions, |kernel| kernel.enter(
            #[inline(always)]
            || {
                self.inputs.read(kernel, situation);
                self.activations.forward(&self.wide, &self.narrow, &self.inputs);
            }
        ));
        let moves = self.inputs.moves.iter().map(|candidate| candidate.chess_move);
        moves.zip(self.activations.moves.iter().map(|neurons| neurons.logit)).collect()
    }
}
