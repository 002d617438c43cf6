//! A name as people type it, among names as databases spell them.

use std::collections::{BTreeMap, HashMap};

use crate::Error;

const MOST_LISTED: usize = 20;
/// A shorter start of a word would fit too many.
const SHORTEST_START: usize = 3;

/// In lower case and without accents, however those are spelled out.
fn words(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(name).to_lowercase();
    let plain = [("ae", "a"), ("oe", "o"), ("ue", "u")]
        .iter()
        .fold(plain, |text, (long, short)| text.replace(long, short));
    plain
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_initial(short: &str, long: &str) -> bool {
    short.len() <= 2 && long.starts_with(short) && short.starts_with(char::is_alphabetic)
}

/// Whether each of `some` has a word of its own among `all`, and one is there in full.
fn are_among(some: &[String], all: &[String], is_like: impl Fn(&str, &str) -> bool) -> bool {
    let mut left: Vec<&String> = all.iter().collect();
    let mut is_anchored = false;
    let mut by_length: Vec<&String> = some.iter().collect();
    by_length.sort_by_key(|word| std::cmp::Reverse(word.len()));
    by_length.into_iter().all(|word| {
        let place = left
            .iter()
            .position(|&candidate| candidate == word)
            .or_else(|| left.iter().position(|candidate| is_like(word, candidate)));
        place
            .map(|place| {
                is_anchored |= left.swap_remove(place).starts_with(word.as_str()) && word.len() > 1;
            })
            .is_some()
    }) && is_anchored
}

/// Whether two spellings may be of one person. A name of one word, as on a server, is only itself.
fn may_be_the_same(one: &str, other: &str) -> bool {
    let has_parts = |name: &str| name.contains([',', ' ']);
    let is_like = |one: &str, other: &str| is_initial(one, other) || is_initial(other, one);
    let [one_words, other_words] = [one, other].map(words);
    one.eq_ignore_ascii_case(other)
        || has_parts(one)
            && has_parts(other)
            && (are_among(&one_words, &other_words, is_like)
                || are_among(&other_words, &one_words, is_like))
}

/// Groups spellings into people, each with the fullest spelling first. One that fits several people
/// stands alone.
fn people(mut names: Vec<&String>) -> Vec<Vec<&String>> {
    names.sort_by_cached_key(|name| std::cmp::Reverse(words(name).concat().len()));
    let mut people: Vec<Vec<&String>> = Vec::new();
    for name in names {
        let mut alike = people.iter_mut().filter(|person| may_be_the_same(person[0], name));
        match (alike.next(), alike.next()) {
            (Some(person), None) => person.push(name),
            _ => people.push(vec![name]),
        }
    }
    people
}

/// Every name of some games, with the number of its games.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, usize>);

impl Names {
    pub fn add(&mut self, name: &str) {
        match self.0.get_mut(name) {
            Some(games) => *games += 1,
            None => _ = self.0.insert(name.to_owned(), 1),
        }
    }

    /// The spellings of the one player who is meant, the fullest first.
    pub fn spellings(&self, typed: &str) -> Result<Vec<String>, Error> {
        let mut lookup = Lookup::new(typed);
        self.0.iter().for_each(|(name, &games)| lookup.consider(name, games));
        lookup.spellings()
    }

    /// Maps each spelling to the fullest one of the same person. Only names of one surname are compared.
    pub fn fullest(&self) -> HashMap<String, String> {
        let mut families = BTreeMap::<String, Vec<&String>>::new();
        for name in self.0.keys() {
            let surname = name.split_once(',').map(|(surname, _)| words(surname).concat());
            families.entry(surname.unwrap_or_else(|| name.to_lowercase())).or_default().push(name);
        }
        let mut fullest = HashMap::new();
        for person in families.into_values().flat_map(people) {
            fullest.extend(person.iter().map(|&name| (name.clone(), person[0].clone())));
        }
        fullest
    }
}

/// The names that may be meant by one that was typed, with their games.
struct Lookup {
    typed: String,
    words: Vec<String>,
    /// This includes the names that only share a word with it, which show whether an initial is ambiguous.
    games: BTreeMap<String, usize>,
}

impl Lookup {
    fn new(typed: &str) -> Self {
        Self { typed: typed.trim().to_owned(), words: words(typed), games: BTreeMap::new() }
    }

    /// Says how well a name fits, from 0 for the same letters to 2 for the starts of words.
    fn distance(&self, name: &str) -> Option<u8> {
        let spelled = words(name);
        let typed = &self.words;
        let by_initials =
            |typed: &str, spelled: &str| is_initial(typed, spelled) || is_initial(spelled, typed);
        let by_starts = |typed: &str, spelled: &str| {
            is_initial(typed, spelled)
                || typed.len() >= SHORTEST_START && spelled.starts_with(typed)
        };
        if name.to_lowercase() == self.typed.to_lowercase() {
            Some(0)
        } else if are_among(typed, &spelled, by_initials)
            || typed.concat() == spelled.concat() && !spelled.is_empty()
        {
            Some(1)
        } else {
            are_among(typed, &spelled, by_starts).then_some(2)
        }
    }

    fn consider(&mut self, name: &str, games: usize) {
        let may_be = self.distance(name).is_some() || may_be_the_same(name, &self.typed);
        if may_be || words(name).iter().any(|word| word.len() > 2 && self.words.contains(word)) {
            self.games.insert(name.to_owned(), games);
        }
    }

    fn spellings(&self) -> Result<Vec<String>, Error> {
        let mut people = people(self.games.keys().collect());
        // The sum puts one whose full name fits before one who only has a fitting initial.
        let distance = |person: &[&String]| {
            let nearest = person.iter().filter_map(|name| self.distance(name)).min()?;
            let has_every_word = self.words.iter().all(|word| words(person[0]).contains(word));
            Some((nearest, !has_every_word))
        };
        let nearest = people.iter().filter_map(|person| distance(person)).min();
        let games = |person: &[&String]| person.iter().map(|&name| self.games[name]).sum::<usize>();
        people.sort_by_key(|person| std::cmp::Reverse(games(person)));
        let listed = |person: &Vec<&String>| format!("{} ({} games)", person[0], games(person));
        if nearest.is_some() {
            people.retain(|person| distance(person) == nearest);
        }
        let name = self.typed.clone();
        let players = people.iter().take(MOST_LISTED).map(listed).collect();
        match &people[..] {
            _ if nearest.is_none() => Err(Error::NoSuchPlayer { name, similar: players }),
            [person] => Ok(person.iter().map(|&name| name.clone()).collect()),
            _ => Err(Error::SeveralPlayers { name, count: people.len(), players }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [&str; 11] = [
        "Polgar, Judit",
        "Polgar,Ju",
        "Polgar, Sofia",
        "Polgar, Susan",
        "Polgar,S",
        "Hübner, Robert",
        "Huebner,R",
        "Tal, Mikhail",
        "Talbot, A",
        "bob",
        "bob_2",
    ];

    fn all() -> Names {
        let mut names = Names::default();
        for name in ALL {
            names.add(name);
        }
        names
    }

    fn meant(typed: &str) -> String {
        all().spellings(typed).map_or_else(|error| error.to_string(), |found| found.join("; "))
    }

    #[test]
    fn spellings_are_joined_unless_they_fit_two_people() {
        let fullest = all().fullest();
        assert_eq!(
            ["Polgar,Ju", "Huebner,R", "Polgar,S", "bob_2"].map(|name| &fullest[name]),
            ["Polgar, Judit", "Hübner, Robert", "Polgar,S", "bob_2"]
        );
    }

    #[test]
    fn a_name_is_found_as_people_type_it() {
        for typed in ["judit polgar", "Polgar, J.", "JUDIT POLGÁR", "Polgar Jud"] {
            assert_eq!(meant(typed), "Polgar, Judit; Polgar,Ju", "{typed}");
        }
        assert_eq!(meant("hubner"), "Hübner, Robert; Huebner,R");
        assert_eq!(
            ["tal", "talb", "BOB", "bob_2"].map(meant),
            ["Tal, Mikhail", "Talbot, A", "bob", "bob_2"]
        );
        assert_eq!(meant("Susan Polgar"), "Polgar, Susan", "the initial may be her sister's");
    }

    #[test]
    fn several_players_are_listed_and_so_are_similar_ones() {
        let several = meant("polgar");
        assert!(
            several.contains("4 players") && several.contains("Polgar, Judit (2 games)"),
            "{several}"
        );
        assert!(
            meant("Anna Tal").contains("Tal, Mikhail") && meant("Anna Tal").contains("no player")
        );
        assert!(meant("").contains("no player"));
    }
}
