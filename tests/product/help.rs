use crate::command::{command, run};

fn commands(parent: &[&str]) -> Vec<String> {
    let help = run(&[parent, &["--help"]].concat()).clean();
    let listing =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    listing
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .map(String::from)
        .collect()
}

#[test]
fn every_command_has_an_example_whose_flags_it_knows() {
    let top_level = commands(&[]);
    let of_books = commands(&["book"]);
    assert!(top_level.len() > 15 && of_books.len() > 4);
    let top_level = top_level.iter().filter(|&name| name != "book").map(|name| vec![name.as_str()]);
    for path in top_level.chain(of_books.iter().map(|name| vec!["book", name])) {
        let help = run(&[&path[..], &["--help"]].concat()).clean();
        let (flags, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{path:?}"));
        let start = format!("plydepth {}", path.join(" "));
        let examples: Vec<&str> =
            examples.lines().filter_map(|line| Some(line.split_once(&start)?.1)).collect();
        assert!(!examples.is_empty(), "{path:?}");
        for flag in examples
            .iter()
            .flat_map(|line| line.split(' ').filter_map(|word| word.split('=').next()))
            .filter(|word| word.starts_with("--"))
        {
            assert!(flags.contains(flag), "{path:?} {flag}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&["completions", shell]).clean();
        assert!(script.contains("puzzles") && script.contains("min-rating"), "{shell}");
    }
}

#[test]
fn no_color_wins_over_a_request_for_colour() {
    let is_coloured = |no_color: &str| {
        let mut help = command(&["--help"]);
        help.env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}
