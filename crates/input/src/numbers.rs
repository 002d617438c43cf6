//! A column of numbers, whose points and commas are read alike in all of its cells.

use crate::error::excerpt;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Value,
    /// Whole numbers in the hundreds or thousands, as a rule.
    Rating,
}

/// Keeps two readings, with a decimal point and with a decimal comma, until a cell rules one out.
pub struct NumberColumn {
    readings: [Option<Vec<f64>>; 2],
    /// The first cell that they read differently, such as `1.200`, and its line.
    doubtful: Option<(String, u64)>,
    /// Whether such a cell ends in 0.
    has_padded: bool,
    /// The largest size of a cell without any mark.
    largest_plain: Option<f64>,
}

impl Default for NumberColumn {
    fn default() -> Self {
        Self {
            readings: [Some(Vec::new()), Some(Vec::new())],
            doubtful: None,
            has_padded: false,
            largest_plain: None,
        }
    }
}

impl NumberColumn {
    /// Gives the cell's place among the numbers.
    pub fn push(&mut self, cell: &str, line: u64) -> Result<usize, String> {
        let numbers =
            [('.', ','), (',', '.')].map(|(decimal, thousands)| read(cell, decimal, thousands));
        match numbers {
            [None, None] => return Err(format!("{:?} is not a number", excerpt(cell))),
            [Some(one), Some(other)] if one.to_bits() == other.to_bits() => {
                self.largest_plain = Some(one.abs().max(self.largest_plain.unwrap_or(0.0)));
            }
            [Some(_), Some(_)] => {
                self.doubtful.get_or_insert_with(|| (cell.to_owned(), line));
                self.has_padded |= cell.ends_with('0');
            }
            _ => {}
        }
        for (reading, number) in self.readings.iter_mut().zip(numbers) {
            *reading = reading.take().zip(number).map(|(mut all, number)| {
                all.push(number);
                all
            });
        }
        let place = self.readings.iter().flatten().next().map(|all| all.len() - 1);
        place.ok_or_else(|| {
            format!(
                "{:?} has another decimal mark than earlier numbers; use one decimal mark",
                excerpt(cell)
            )
        })
    }

    /// The numbers, or the line of a cell that stays in doubt and the cause.
    pub fn finish(self, quantity: Quantity) -> Result<Vec<f64>, (u64, String)> {
        let (point, comma, cell, line) = match (self.readings, self.doubtful) {
            ([Some(point), Some(comma)], Some((cell, line))) => (point, comma, cell, line),
            ([point, comma], _) => return Ok(point.or(comma).unwrap_or_default()),
        };
        let is_thousands = match self.largest_plain {
            // Who writes 1200 groups no thousands.
            Some(1000.0..) => false,
            // Who writes 950 and not 950.000 pads no decimals.
            Some(_) if self.has_padded => true,
            Some(100.0..) if quantity == Quantity::Rating => true,
            None if quantity == Quantity::Value => false,
            _ => {
                let whole = cell.replace(['.', ','], "");
                let cause = format!(
                    "the mark in {cell:?} may part thousands or decimals; write {whole} or {cell}0"
                );
                return Err((line, cause));
            }
        };
        Ok(if cell.contains('.') == is_thousands { comma } else { point })
    }
}

fn read(cell: &str, decimal: char, thousands: char) -> Option<f64> {
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
    let is_gap = |c: char| c == thousands || matches!(c, ' ' | '\'' | '’' | '\u{A0}' | '\u{202F}');
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_gap);
    let first = groups.next()?;
    let is_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = groups.all(|group| {
        is_lead && group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit())
    });
    let point = if cell.contains(decimal) { "." } else { "" };
    let number: f64 = format!("{}{point}{fraction}", whole.replace(is_gap, "")).parse().ok()?;
    (is_grouped && number.is_finite()).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(cells: &str, quantity: Quantity) -> String {
        let mut column = NumberColumn::default();
        let pushed = cells.split(';').try_for_each(|cell| column.push(cell, 1).map(drop));
        let numbers = pushed.and_then(|()| column.finish(quantity).map_err(|(_, cause)| cause));
        numbers.map_or_else(|cause| cause, |numbers| format!("{numbers:?}"))
    }

    #[test]
    fn a_mark_parts_thousands_only_where_the_column_leaves_no_doubt() {
        for (cells, expected) in [
            ("1.200;950", "[1200.0, 950.0]"),
            ("950;-1,200", "[950.0, -1200.0]"),
            ("1.234;0,5", "[1234.0, 0.5]"),
            ("1.234;0.5", "[1.234, 0.5]"),
            ("1.234;2.000", "[1.234, 2.0]"),
            ("1.234;1200", "[1.234, 1200.0]"),
            ("1.234;1.000.000", "[1234.0, 1000000.0]"),
            ("1 234,5;−1e3", "[1234.5, -1000.0]"),
            ("1.234;950", "write 1234 or 1.2340"),
            ("0.5;0,5", "one decimal mark"),
            ("1,2,3", "not a number"),
            ("inf", "not a number"),
        ] {
            assert!(column(cells, Quantity::Value).contains(expected), "{cells}");
        }
        assert_eq!(column("1.075;950", Quantity::Rating), "[1075.0, 950.0]");
        assert!(column("1.075;2.100", Quantity::Rating).contains("may part thousands"));
    }
}
