//! The patterns that tell lines apart in grey: one small figure, repeated a whole number of times along each step.

use super::figure::{Colour, Figure, Spot, heading, moved, through};
use crate::model::picture::Texture;

/// One repeat of a pattern.
struct Motif {
    /// About how long it is.
    pitch: f64,
    /// The width of the pen.
    weight: f64,
    /// Each point is how far along the line and how far across it, from the middle of the repeat.
    strokes: &'static [&'static [Spot]],
}

fn motif(texture: Texture) -> Option<Motif> {
    const DOT: &[&[Spot]] = &[&[[-0.05, 0.0], [0.05, 0.0]]];
    let (pitch, weight, strokes): (f64, f64, &[&[Spot]]) = match texture {
        Texture::Stripe | Texture::Rails => return None,
        Texture::Dots => (6.6, 2.8, DOT),
        Texture::Rings => (10.0, 6.4, DOT),
        Texture::Dashes => (13.3, 2.2, &[&[[-3.2, 0.0], [3.2, 0.0]]]),
        Texture::Ticks => (5.0, 1.1, &[&[[0.0, -4.2], [0.0, 4.2]]]),
        Texture::Zigzag => (10.0, 1.2, &[&[[-5.0, 0.0], [-2.5, -3.2], [2.5, 3.2], [5.0, 0.0]]]),
        Texture::Crosses => (10.0, 1.2, &[&[[-2.5, -2.5], [2.5, 2.5]], &[[-2.5, 2.5], [2.5, -2.5]]]),
        Texture::Diamonds => {
            (10.0, 2.4, &[&[[-2.2, 0.0], [0.0, -2.2], [2.2, 0.0], [0.0, 2.2], [-2.2, 0.0], [2.2, 0.0]]])
        }
        Texture::Chevrons => (8.0, 1.3, &[&[[-1.6, -3.2], [1.6, 0.0], [-1.6, 3.2]]]),
    };
    Some(Motif { pitch, weight, strokes })
}

/// The line that a pattern lies on.
pub(super) struct Band<'a> {
    /// No two in a row are the same.
    pub spots: &'a [Spot],
    pub width: f64,
    pub colour: Colour,
    /// The part of its usual width that the pattern has.
    pub scale: f64,
}

pub(super) fn draw(figure: &mut Figure, band: &Band, texture: Texture, pen: Colour) {
    const FINE: f64 = 1.2;
    /// A very long step gets longer repeats, so that the picture's size follows the number of steps.
    const MOST_REPEATS: f64 = 100.0;
    let Some(Motif { pitch, weight, strokes }) = motif(texture) else {
        let path = through(band.spots.iter().copied());
        if texture == Texture::Rails {
            let width = band.width.max(4.0 * FINE);
            figure.stroke(&path, pen, width, "");
            figure.stroke(&path, band.colour, width - 2.0 * FINE, "");
        } else {
            figure.stroke(&path, pen, 1.6, "");
        }
        return;
    };
    let weight = weight * band.scale;
    let mut path = String::new();
    for step in band.spots.windows(2) {
        let ahead @ [right, down] = heading(step[0], step[1]);
        let length = (step[1][0] - step[0][0]) * right + (step[1][1] - step[0][1]) * down;
        let repeats = (length / pitch).round().clamp(1.0, MOST_REPEATS);
        let stretch = length / repeats / pitch;
        for repeat in 0..repeats as u32 {
            let middle = moved(step[0], ahead, (f64::from(repeat) + 0.5) * length / repeats);
            let place = |&[along, across]: &Spot| {
                moved(moved(middle, ahead, along * stretch), [-down, right], across * band.scale)
            };
            for stroke in strokes {
                path += &through(stroke.iter().map(place));
            }
        }
    }
    figure.stroke(&path, pen, weight, "");
    if texture == Texture::Rings {
        figure.stroke(&path, band.colour, weight - 2.0 * FINE, "");
    }
}
