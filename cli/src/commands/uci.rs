use std::io;

use anyhow::Result;
use plydepth::uci::serve;

use crate::args::search::NetArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'position startpos\\ngo depth 15\\n' | plydepth uci")]
pub struct Args {
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    Ok(serve(&args.net.settings()?, io::stdin().lock(), io::stdout())?)
}
