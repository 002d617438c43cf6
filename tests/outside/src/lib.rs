//! The examples of the library's front page, as a new user builds them.
#![doc = include_str!("../../../crates/plydepth/README.md")]

#[test]
fn the_longest_lines_and_a_forecast_fit_a_small_stack() {
    use plydepth::{Analyzer, Depth, Model, Pool, Position, Settings};

    let search = || {
        let locked = Position::from_fen("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1").unwrap();
        let settings = Settings::default().depth(Depth::new(64).unwrap()).max_nodes(300_000);
        let settings = settings.forecast(Model::embedded(Pool::Online), 1500);
        Analyzer::new(settings).unwrap().position(&locked).unwrap()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let record = thread.spawn(search).unwrap().join().unwrap();
    assert!(record.depth.get() > 16 && record.forecast.is_some(), "{:?}", record.depth);
}
