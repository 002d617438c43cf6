use std::io;

use anyhow::Result;
use plydepth::uci::serve;

use crate::args::request;
use crate::args::search::NetArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'position startpos\\ngo depth 15\\n' | plydepth uci")]
pub struct Args {
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    Ok(serve(request(&[&args.net]).open()?.settings(), io::stdin().lock(), io::stdout())?)
}
