//! Turns a definition's free text into Markdown that rustdoc shows as written: no doctests, links
//! or HTML.

use std::borrow::Cow;

/// The lines of `text`, without their common indentation or the blank lines round them.
pub(super) fn dedent(text: &str) -> Vec<&str> {
    let lines: Vec<&str> = text.trim_end().split('\n').map(str::trim_end).collect();
    // Text that starts on the line of its `[{` says nothing about the indentation of the rest.
    let common = lines
        .iter()
        .skip(1)
        .filter(|line| !line.is_empty())
        .map(|line| indentation(line))
        .min()
        .unwrap_or(0);
    let trimmed = lines.iter().enumerate().map(|(index, line)| match index {
        0 => line.trim_start(),
        _ => line.get(common..).unwrap_or(""),
    });
    trimmed.skip_while(|line| line.is_empty()).collect()
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Appends `lines` as a block that is shown verbatim and never compiled.
pub(super) fn push_verbatim(out: &mut Vec<String>, lines: &[&str]) {
    let longest = lines.iter().map(|line| longest_backticks(line)).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let common = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| indentation(line))
        .min()
        .unwrap_or(0);
    out.push(format!("{fence}text"));
    out.extend(lines.iter().map(|line| line.get(common..).unwrap_or("").to_owned()));
    out.push(fence);
}

/// Appends `text` as rustdoc lines.
pub(super) fn push_text(out: &mut Vec<String>, text: &str) {
    let lines = dedent(text);
    let (mut index, mut in_list) = (0, false);
    while let Some(&line) = lines.get(index) {
        let content = line.trim_start();
        let rest = &lines[index + 1..];
        let after_blank = index == 0 || lines[index - 1].is_empty();
        if let Some(fence) = opening_fence(content) {
            let length = rest.iter().position(|line| closes(fence, line)).unwrap_or(rest.len());
            push_verbatim(out, &rest[..length]);
            index += length + 2;
        } else if after_blank && indentation(line) >= 4 && !in_list {
            let ends = |line: &&str| {
                (!line.is_empty() && indentation(line) < 4)
                    || opening_fence(line.trim_start()).is_some()
            };
            let mut length = 1 + rest.iter().position(ends).unwrap_or(rest.len());
            while lines[index + length - 1].is_empty() {
                length -= 1;
            }
            push_verbatim(out, &lines[index..index + length]);
            index += length;
        } else {
            let marker = list_marker(content);
            in_list = marker.is_some()
                || (in_list && (content.is_empty() || !after_blank || indentation(line) > 0));
            // Under four columns, and one space after a marker, nothing can turn into an indented
            // code block.
            let margin = if in_list { " ".repeat(indentation(line).min(3)) } else { String::new() };
            out.push(match marker {
                Some(marker) => format!(
                    "{margin}{marker} {}",
                    escape_line(content[marker.len()..].trim_start())
                ),
                None if content.starts_with("> ") => {
                    let quoted = &content[1..];
                    format!("{margin}> {}", escape_line(quoted.trim_start())).trim_end().to_owned()
                }
                None => format!("{margin}{}", escape_line(content)).trim_end().to_owned(),
            });
            index += 1;
        }
    }
}

/// The run of backticks or tildes with which `line` opens a block of code.
fn opening_fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    let fence = &line[..line.len() - rest.len()];
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

/// A shorter run is part of the code.
fn closes(fence: &str, line: &str) -> bool {
    line.trim_start().starts_with(fence)
}

fn list_marker(line: &str) -> Option<&str> {
    if !line.starts_with(|first| matches!(first, '-' | '*' | '+' | '0'..='9')) {
        return None;
    }
    let (marker, _) = line.split_once([' ', '\t'])?;
    let is_number =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    (matches!(marker, "-" | "*" | "+") || marker.strip_suffix(['.', ')']).is_some_and(is_number))
        .then_some(marker)
}

/// Escapes what Markdown would take for a link, a tag or a quote, outside code spans that close on
/// this line.
pub(super) fn escape_line(line: &str) -> String {
    let mut out = String::with_capacity(line.len() + 8);
    let mut rest = line;
    if let Some(marker) = list_marker(line) {
        let (number, mark) = marker.split_at(marker.len() - 1);
        out.extend([number, "\\", mark]);
        rest = &line[marker.len()..];
    }
    while let Some(start) = first_mark(rest) {
        out.push_str(&rest[..start]);
        rest = &rest[start..];
        let length = if let Some(length) = code_span(rest) {
            out.push_str(&rest[..length]);
            length
        } else if rest.starts_with(':') {
            push_colon(&mut out, rest)
        } else {
            let length = backticks(rest).max(1);
            out.extend(rest[..length].chars().flat_map(|mark| ['\\', mark]));
            length
        };
        rest = &rest[length..];
    }
    out + rest
}

/// The position of the first character that may mean something in Markdown.
fn first_mark(text: &str) -> Option<usize> {
    let is_mark = |byte| matches!(byte, b'`' | b'[' | b']' | b'<' | b'>' | b'\\' | b'~' | b':');
    text.bytes().position(is_mark)
}

/// `text` with one space for each run of white space.
fn on_one_line(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    let is_plain = text.is_ascii() && !text.bytes().any(|byte| byte < b' ') && !text.contains("  ");
    if is_plain { text.into() } else { Vec::from_iter(text.split_whitespace()).join(" ").into() }
}

/// Writes the colon that starts `rest`, making a link of the address that it belongs to. Returns
/// the length used.
fn push_colon(out: &mut String, rest: &str) -> usize {
    let Some(scheme) = ["https", "http"]
        .into_iter()
        .find(|scheme| out.ends_with(scheme) && rest.starts_with("://"))
    else {
        out.push(':');
        return 1;
    };
    let end =
        rest.find(|c: char| c.is_whitespace() || "<>()[]`\"".contains(c)).unwrap_or(rest.len());
    let address = rest[..end].trim_end_matches(['.', ',', ';']);
    out.insert(out.len() - scheme.len(), '<');
    out.extend([address, ">"]);
    address.len()
}

fn longest_backticks(text: &str) -> usize {
    let (mut longest, mut rest) = (0, text);
    while let Some(start) = rest.find('`') {
        let run = backticks(&rest[start..]);
        longest = longest.max(run);
        rest = &rest[start + run..];
    }
    longest
}

fn backticks(text: &str) -> usize {
    text.len() - text.trim_start_matches('`').len()
}

/// The length of the code span that starts `text`.
fn code_span(text: &str) -> Option<usize> {
    let opening = Some(backticks(text)).filter(|&length| length > 0)?;
    let mut position = opening;
    loop {
        position += text[position..].find('`')?;
        let closing = backticks(&text[position..]);
        position += closing;
        if closing == opening {
            return Some(position);
        }
    }
}

/// `text` as one line of running Markdown.
pub(super) fn inline(text: &str) -> String {
    escape_line(&on_one_line(text))
}

/// `text` as a code span.
pub(super) fn code(text: &str) -> String {
    let text = on_one_line(text);
    match longest_backticks(&text) {
        _ if text.is_empty() => "as nothing".to_owned(),
        longest @ 1.. => format!("{0} {text} {0}", "`".repeat(longest + 1)),
        _ => format!("`{text}`"),
    }
}
