//! Damage to a text. Most of it keeps to the tokens, so that it gets past the lexer.

use std::collections::HashMap;

use fastrand::Rng;

use crate::corpus::Sample;

pub const NUMBERS: &str =
    "0 1 2 3 -1 64 65 4294967296 9223372036854775807 -9223372036854775808 18446744073709551616";

/// Names, numbers and single marks, each with the space after it.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let rest = match first {
            '0'..='9' => rest.trim_start_matches(|c: char| c.is_ascii_digit()),
            _ if first.is_alphabetic() || "%$!#@^_".contains(first) => {
                rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_.".contains(c))
            }
            _ => rest,
        };
        let token;
        (token, text) = text.split_at(text.len() - rest.trim_start().len());
        tokens.push(token);
    }
    tokens
}

pub struct Mutator<'a> {
    /// The tokens of all samples, in order.
    stream: Vec<&'a str>,
    /// The tokens that were seen after each token, one of which is likely to fit there.
    followers: HashMap<&'a str, Vec<&'a str>>,
    words: Vec<&'a str>,
}

impl<'a> Mutator<'a> {
    pub fn new(samples: &'a [Sample], words: &'a str) -> Self {
        let stream: Vec<_> = samples.iter().flat_map(|sample| tokens(&sample.text)).collect();
        let mut followers = HashMap::<_, Vec<_>>::new();
        stream.windows(2).for_each(|pair| followers.entry(pair[0]).or_default().push(pair[1]));
        Self { stream, followers, words: words.split_inclusive(' ').collect() }
    }

    pub fn mutate(&self, text: &str, random: &mut Rng) -> Vec<u8> {
        let mut tokens = tokens(text);
        for _ in 0..*random.choice(&[1, 1, 1, 2, 2, 4]).unwrap() {
            tokens.push("");
            self.change(&mut tokens, random);
        }
        let mut bytes = tokens.concat().into_bytes();
        let at = random.usize(..bytes.len() + 1);
        match random.usize(..40) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, random.usize(..256) as u8),
            2 => drop(bytes.splice(
                at..at,
                random.choice(&["é", "\u{a0}", "\r", "\\", "\"", "\0"]).unwrap().bytes(),
            )),
            _ => {}
        }
        bytes
    }

    fn change(&self, tokens: &mut Vec<&'a str>, random: &mut Rng) {
        let at = random.usize(..tokens.len());
        let next = |tokens: &[&str], wanted: fn(&str) -> bool| {
            (at..tokens.len()).find(|&at| wanted(tokens[at]))
        };
        match random.usize(..12) {
            0 => drop(tokens.drain(at..tokens.len().min(at + 1 + random.usize(..4)))),
            1 => drop(
                tokens.splice(at..at + random.usize(..2), [*random.choice(&self.words).unwrap()]),
            ),
            2 => {
                let piece = self.stream[random.usize(..self.stream.len())..]
                    .iter()
                    .take(1 + random.usize(..12));
                tokens.splice(at..at + random.usize(..2), piece.copied());
            }
            3 | 4 => {
                if let Some(at) =
                    next(tokens, |token| token.starts_with(|c: char| c.is_ascii_digit()))
                {
                    tokens[at] = *random.choice(&NUMBERS.split(' ').collect::<Vec<_>>()).unwrap();
                }
            }
            5 => {
                if let Some(followers) = self.followers.get(tokens[at.saturating_sub(1)]) {
                    tokens[at] = *random.choice(followers).unwrap();
                }
            }
            6 => {
                let initial = tokens[at].chars().next();
                let alike: Vec<_> = tokens
                    .iter()
                    .copied()
                    .filter(|token| token.chars().next() == initial)
                    .collect();
                tokens[at] = *random.choice(&alike).unwrap();
            }
            // A name changes everywhere, so that its definition and its uses still agree.
            7 => {
                let Some(at) = next(tokens, |token| token.starts_with(char::is_alphabetic)) else {
                    return;
                };
                let (old, new) = (tokens[at].trim_end(), *random.choice(&self.words).unwrap());
                tokens
                    .iter_mut()
                    .filter(|token| token.trim_end() == old)
                    .for_each(|token| *token = new);
            }
            8 => {
                let Some(start) = next(tokens, |token| token.contains('\n')) else { return };
                let length = tokens[start + 1..].iter().position(|token| token.contains('\n'));
                drop_or_repeat(
                    tokens,
                    start + 1..start + 1 + length.map_or(0, |length| length + 1),
                    random,
                );
            }
            9 => {
                let Some(open) = next(tokens, |token| token.starts_with(['(', '[', '{', '<']))
                else {
                    return;
                };
                let end = end_of(tokens, open + 1, false);
                tokens.drain(open + 1..end);
            }
            _ => {
                let Some(comma) = next(tokens, |token| token.starts_with(',')) else { return };
                let end = end_of(tokens, comma + 1, true);
                drop_or_repeat(tokens, comma..end, random);
            }
        }
    }
}

/// Where the list that `start` is in ends, or just its element.
fn end_of(tokens: &[&str], start: usize, stops_at_comma: bool) -> usize {
    let mut depth = 0;
    let is_end = |&at: &usize| {
        match tokens[at].chars().next() {
            Some('(' | '[' | '{' | '<') => depth += 1,
            Some(')' | ']' | '}' | '>') if tokens[at - 1] != "-" => depth -= 1,
            Some(',') => return stops_at_comma && depth == 0,
            _ => {}
        }
        depth < 0
    };
    (start..tokens.len()).find(is_end).unwrap_or(start)
}

fn drop_or_repeat(tokens: &mut Vec<&str>, range: std::ops::Range<usize>, random: &mut Rng) {
    let copies = tokens[range.clone()].repeat(2 * random.usize(..2));
    tokens.splice(range, copies);
}
