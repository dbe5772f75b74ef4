//! Splits C++ into tokens.

use super::{Outcome, untranslated};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// `$name`, without the `$`.
    Placeholder(&'a str),
    Int(i64),
    Float(f64),
    Str(String),
    /// `>>` is two tokens, since it may close two template argument lists.
    Punct(&'a str),
    End,
}

/// The tokens, with an `End` last.
pub(super) fn tokenize(text: &str) -> Outcome<Vec<Token<'_>>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut tokens = Vec::new();
    let word_end = |mut end: usize| {
        while end < bytes.len()
            && matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
        {
            end += 1;
        }
        end
    };
    loop {
        let start = at;
        let token = match bytes[at..] {
            [] => break,
            [b' ' | b'\t' | b'\n' | b'\r', ..] => {
                at += 1;
                continue;
            }
            [b'/', second @ (b'/' | b'*'), ..] => {
                let close = if second == b'/' { "\n" } else { "*/" };
                at = text[at + 2..]
                    .find(close)
                    .map_or(text.len(), |length| at + 2 + length + close.len());
                continue;
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                at = word_end(at);
                Token::Word(&text[start..at])
            }
            [b'$', ..] => {
                at = word_end(at + 1);
                Token::Placeholder(&text[start + 1..at])
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                at = word_end(at);
                let is_decimal = !text[start..].starts_with("0x");
                let has_exponent_sign =
                    |at: usize| matches!(bytes[at - 1..], [b'e' | b'E', b'+' | b'-', ..]);
                while matches!(bytes[at..], [b'.' | b'\'', ..])
                    || (is_decimal && has_exponent_sign(at))
                {
                    at = word_end(at + 1);
                }
                number(&text[start..at])?
            }
            [b'"', ..] => Token::Str(string(text, &mut at)?),
            [b':', b':', ..]
            | [b'-', b'>', ..]
            | [b'&', b'&', ..]
            | [b'|', b'|', ..]
            | [b'<', b'<', ..]
            | [b'=' | b'!' | b'<' | b'>', b'=', ..]
            | [b'+', b'+', ..]
            | [b'-', b'-', ..] => {
                at += 2;
                Token::Punct(&text[start..at])
            }
            _ => {
                at += text[at..].chars().next().map_or(1, char::len_utf8);
                Token::Punct(&text[start..at])
            }
        };
        tokens.push(token);
    }
    tokens.push(Token::End);
    Ok(tokens)
}

fn number(written: &str) -> Outcome<Token<'static>> {
    let text = written.replace('\'', "").to_ascii_lowercase();
    let token = if !text.starts_with("0x") && text.contains(['.', 'e']) {
        let value = match text.strip_suffix('f') {
            Some(single) => single.parse::<f32>().map(f64::from),
            None => text.trim_end_matches('l').parse(),
        };
        value.ok().filter(|value| value.is_finite()).map(Token::Float)
    } else {
        let (digits, radix) = match text.trim_end_matches(['u', 'l']) {
            digits if digits.starts_with("0x") => (&digits[2..], 16),
            digits if digits.starts_with("0b") => (&digits[2..], 2),
            digits => (digits, if digits.starts_with('0') { 8 } else { 10 }),
        };
        u64::from_str_radix(digits, radix).ok().map(|value| Token::Int(value as i64))
    };
    token.map_or_else(|| untranslated(format!("`{written}` is not a number that fits 64 bits")), Ok)
}

fn string(text: &str, at: &mut usize) -> Outcome<String> {
    let mut value = String::new();
    let mut characters = text[*at + 1..].chars();
    loop {
        value.push(match characters.next() {
            None => return untranslated("a string is not closed"),
            Some('"') => break,
            Some('\\') => match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(quoted @ ('\\' | '"' | '\'' | '?')) => quoted,
                _ => return untranslated("a string has a numeric or unknown escape"),
            },
            Some(character) => character,
        });
    }
    *at = text.len() - characters.as_str().len();
    Ok(value)
}
