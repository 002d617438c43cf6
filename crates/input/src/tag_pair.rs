//! One tag pair.

/// The name, value and length of a tag pair at the start of `text`. Quotes inside the value need no
/// escape, and the closing one may be missing.
pub fn read_tag(text: &str) -> Option<(&str, String, usize)> {
    /// Bounds the search for the tag's end, so that a long line of brackets is read in linear time.
    const LONGEST_TAG: usize = 4096;
    let text = &text[..text.floor_char_boundary(LONGEST_TAG)];
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    let quoted = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;

    let closings = || quoted.match_indices(']').map(|(end, _)| end);
    let value_before = |end: usize| quoted[..end].trim_end().strip_suffix(['"', '”']);
    let is_escaped = |value: &str| (value.len() - value.trim_end_matches('\\').len()) % 2 == 1;
    let end = closings()
        .find(|&end| value_before(end).is_some_and(|value| !is_escaped(value)))
        .or_else(|| closings().next())?;
    let mut value = value_before(end).unwrap_or(&quoted[..end]).to_owned();
    if value.contains('\\') {
        value = value
            .split("\\\\")
            .map(|part| part.replace("\\\"", "\""))
            .collect::<Vec<_>>()
            .join("\\");
    }
    Some((name, value, text.len() - quoted.len() + end + 1))
}
