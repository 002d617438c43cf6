//! The policy and intuition learn what they are shown, and the engine sees what they have learned.

use plydepth_engine::intuition::{Intuition, Setting, Situation};
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::policy::Policy;
use plydepth_engine::types::Square;
use plydepth_engine::{Board, Move};
use plydepth_trainer::intuition::{self, RatedGame};
use plydepth_trainer::{games, policy};
use shakmaty::{Chess, Position};

use crate::random_games::positions;

/// Games in which, after a random opening, each side moves as near to the a-file as it can.
fn queenside_games(count: usize, seed: u64) -> Vec<Vec<Move>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = || {
        let mut position = Chess::default();
        let play = |ply| {
            let legal = position.legal_moves();
            let first = legal
                .iter()
                .min_by_key(|candidate| (candidate.to().file(), candidate.to(), candidate.from()));
            let chosen = *if ply < 16 { rng.choice(&legal) } else { first }?;
            position.play_unchecked(chosen);
            Some(chosen)
        };
        games::import(&(0..50).map_while(play).collect::<Vec<_>>())
    };
    (0..count).map(|_| game()).collect()
}

#[test]
fn a_policy_learns_a_habit_and_the_engine_sees_it() {
    let shown = queenside_games(400, 1);
    let unseen = queenside_games(40, 2);
    let fit =
        |passes| policy::fit(&Policy::from_bytes(&policy::train(&shown, passes)).unwrap(), &unseen);
    let before = fit(0);
    let after = fit(2);
    assert!(before.matched < 0.2 && after.matched > 0.6, "{before:?} {after:?}");
    assert!(after.log_loss < before.log_loss / 2.0, "{before:?} {after:?}");
}

/// Games in which, after a random opening, weak players push towards the a-file and strong ones
/// towards the h-file.
fn rated_games(count: usize, seed: u64) -> Vec<RatedGame> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = || {
        let mut board = Board::from(&Chess::default());
        let ratings = [0; 2].map(|_| rng.bool());
        let play = |ply: usize| {
            let legal = board.legal_moves();
            let edge = 7 * u8::from(ratings[ply % 2]);
            let order = |candidate: &&plydepth_engine::Move| {
                let squares = [candidate.landing(), candidate.from()]
                    .map(|square| square.relative_to(board.turn()));
                (candidate.landing().file() ^ edge, squares)
            };
            let chosen =
                *if ply < 16 { rng.choice(&legal) } else { legal.iter().min_by_key(order) }?;
            board = board.after(chosen);
            Some(chosen)
        };
        let moves = (0..40).map_while(play).collect();
        let ratings = ratings.map(|is_strong| Some(if is_strong { 2700 } else { 1700 }));
        RatedGame { moves, ratings, setting: Setting::default() }
    };
    (0..count).map(|_| game()).collect()
}

fn trained_intuition(games: &[RatedGame], passes: usize) -> Vec<u8> {
    let mut training = intuition::IntuitionTraining::new(games, passes, 0.02);
    while training.round().is_some() {}
    training.to_bytes()
}

#[test]
fn intuition_learns_the_habit_of_each_rating_and_the_engine_sees_it() {
    let shown = rated_games(300, 1);
    let mut unseen = rated_games(30, 2);
    let bytes = trained_intuition(&shown, 1);
    let mut trained = Intuition::new(&bytes, InstructionSet::best()).unwrap();
    let right = intuition::fit(&mut trained, unseen.iter());
    for rating in unseen.iter_mut().flat_map(|game| game.ratings.iter_mut().flatten()) {
        *rating = 4400 - *rating;
    }
    let exchanged = intuition::fit(&mut trained, unseen.iter());
    assert!(right.matched > 0.6 && exchanged.matched < 0.1, "{right:?} {exchanged:?}");
    assert!(Intuition::new(&bytes[1..], InstructionSet::best()).is_none());
}

#[test]
fn intuition_is_the_same_for_both_colours_and_all_kernels() {
    let bytes = trained_intuition(&rated_games(10, 1), 1);
    let mut networks: Vec<_> = InstructionSet::available()
        .into_iter()
        .filter_map(|set| Intuition::new(&bytes, set))
        .collect();
    for position in positions(3, 3) {
        let recent = [(Square::at(4, 6), Square::at(4, 4))].into_iter().collect();
        let situation =
            Situation { board: Board::from(&position), recent, setting: Setting::default() };
        let recent =
            situation.recent.iter().map(|(from, to)| (from.flipped(), to.flipped())).collect();
        let twin = Situation { board: situation.board.flipped(), recent, ..situation };
        let logits = networks[0].logits(&situation);
        assert_eq!(logits.len(), position.legal_moves().len());
        for network in &mut networks {
            let flipped = network
                .logits(&twin)
                .into_iter()
                .map(|(chess_move, logit)| (chess_move.flipped(), logit));
            assert_eq!(flipped.collect::<Vec<_>>(), logits);
        }
    }
}

#[test]
fn a_training_of_intuition_is_restored_only_from_its_own_checkpoint() {
    let games = rated_games(10, 1);
    let [mut first, mut second, mut other] =
        [0.02, 0.02, 0.01].map(|rate| intuition::IntuitionTraining::new(&games, 1, rate));
    first.round();
    let checkpoint = first.checkpoint();
    assert!(!other.restore(&checkpoint) && !second.restore(&checkpoint[..checkpoint.len() - 4]));
    assert!(second.restore(&checkpoint) && second.round().is_none());
    assert!(second.to_bytes() == first.to_bytes() && other.to_bytes() != first.to_bytes());
}

#[test]
fn a_training_of_intuition_goes_on_from_a_network() {
    let learned = trained_intuition(&rated_games(100, 1), 1);
    let games = rated_games(3, 2);
    let afresh = || intuition::IntuitionTraining::new(&games, 1, 0.005);
    let mut further = afresh().from_network(&learned).unwrap();
    let (_, loss) = further.round().unwrap();
    let (_, loss_afresh) = afresh().round().unwrap();
    assert!(loss < 0.8 * loss_afresh, "{loss} {loss_afresh}");
    assert!(!afresh().restore(&further.checkpoint()));
    assert!(afresh().from_network(&learned[1..]).is_none());
}
