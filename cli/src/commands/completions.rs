use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(plydepth completions bash)
  plydepth completions fish > ~/.config/fish/completions/plydepth.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // Into memory, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "plydepth", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
