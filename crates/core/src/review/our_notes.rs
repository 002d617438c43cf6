//! The notes that plydepth adds to a game carry a tag, so that they can be told from the user's own.

use plydepth_input::{Annotation, Glyph, Line};

pub const SIGNATURE: &str = "[%plydepth";
/// Ends our words, which follow our command.
pub const END: &str = "[%plydepth end]";
pub const BEST_LINE: &str = "[%plydepth best]";

pub fn remove_our_notes(line: &mut Line) {
    let mut our_glyphs = Vec::new();
    line.annotations.retain_mut(|(place, annotation)| match annotation {
        Annotation::Comment(text) if text.contains(SIGNATURE) => {
            our_glyphs.extend(remove_our_commands(text).map(|glyph| (*place, Annotation::Glyph(glyph))));
            !text.trim().is_empty()
        }
        Annotation::Variation(variation) => {
            !matches!(&variation.annotations[..], [(_, Annotation::Comment(text))] if text == BEST_LINE)
        }
        _ => true,
    });
    line.annotations.retain(|note| {
        let here = &our_glyphs[our_glyphs.partition_point(|(place, _)| *place < note.0)..];
        !here.iter().take_while(|(place, _)| *place == note.0).any(|ours| ours == note)
    });
}

/// Other programs join neighbouring comments, so the user's text may stand around ours. Gives the
/// mark that we added.
fn remove_our_commands(text: &mut String) -> Option<Glyph> {
    let start = text.find(SIGNATURE)?;
    let end = start + text[start..].find(']')?;
    let number = text[start..end]
        .split_whitespace()
        .find_map(|fact| fact.strip_prefix("mark=")?.parse().ok());
    let has_own_eval = !text[start..end].contains("eval=");
    let is_just_before = |&eval: &usize| {
        has_own_eval
            && text[eval..start].split_once(']').is_some_and(|(_, rest)| rest.trim().is_empty())
    };
    let start = text[..start].rfind("[%eval ").filter(is_just_before).unwrap_or(start);
    let end = text[end..].find(END).map_or(end, |words| end + words + END.len() - 1);
    text.replace_range(start..=end, "");
    number.map(Glyph)
}
