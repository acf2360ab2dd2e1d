//! The two ways in which ISS packs bits into URL-safe Base64.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn sextets(text: &str) -> Option<Vec<usize>> {
    text.bytes().map(|byte| ALPHABET.iter().position(|&letter| letter == byte)).collect()
}

/// The members of a set: each character holds six, from its lowest bit up.
pub(super) fn members(text: &str) -> Option<Vec<usize>> {
    let sextets = sextets(text)?;
    Some((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// The bits of ordinary Base64, highest first.
pub(super) struct Bits {
    sextets: Vec<usize>,
    at: usize,
}

impl Bits {
    pub fn of(text: &str) -> Option<Bits> {
        let text = text.trim_end_matches('=');
        let sextets = sextets(text).filter(|_| text.len() % 4 != 1)?;
        Some(Bits { sextets, at: 0 })
    }

    /// Only whole bytes count.
    pub fn left(&self) -> usize {
        6 * self.sextets.len() / 8 * 8 - self.at
    }

    pub fn take(&mut self, width: usize) -> Option<usize> {
        if width > self.left() {
            return None;
        }
        let mut number = 0;
        for bit in self.at..self.at + width {
            number = number << 1 | self.sextets[bit / 6] >> (5 - bit % 6) & 1;
        }
        self.at += width;
        Some(number)
    }
}
