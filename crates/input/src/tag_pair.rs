//! One tag pair.

/// Bounds the search for a tag's end, so that a long line of brackets is read in linear time.
pub const LONGEST_TAG: usize = 4096;

/// The name, value and length of a tag pair at the start of `text`. Quotes inside the value need no
/// escape, and the closing one may be missing.
pub fn read_tag(text: &str) -> Option<(&str, String, usize)> {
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
    let value = unescaped(value_before(end).unwrap_or(&quoted[..end]));
    Some((name, value, text.len() - quoted.len() + end + 1))
}

/// The name and value of a line such as `[Round 3]`.
pub fn read_unquoted_tag(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    let (name, value) = inside.split_once([' ', '\t', ':', '=']).unwrap_or((inside, ""));
    let is_name = name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let value = value.trim_matches(|c: char| c.is_whitespace() || ":='‘’„“”\"".contains(c));
    (is_name && line.len() <= LONGEST_TAG).then_some((name, value))
}

/// Whether a line starts as a tag does, and is too long for one.
pub fn is_overlong_tag(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(LONGEST_TAG / 2)];
    line.len() > LONGEST_TAG && read_tag(&format!("{start}\"]")).is_some()
}

/// Only a quotation mark and a backslash have escapes.
pub fn unescaped(text: &str) -> String {
    if !text.contains('\\') {
        return text.to_owned();
    }
    text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
