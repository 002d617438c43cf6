use anyhow::Result;
use plydepth::Position;

#[derive(clap::Args)]
pub struct FenArgs {
    /// The position in quotes, or startpos, or moves from the start
    #[arg(required_unless_present = "moves")]
    fen: Option<String>,
    /// Play these moves first, in SAN or UCI notation; repetitions count them
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
}

impl FenArgs {
    pub fn position(&self) -> Result<Position> {
        let mut position: Position = self.fen.as_deref().unwrap_or("startpos").parse()?;
        position.play_line(&self.moves.join(" "))?;
        Ok(position)
    }
}
