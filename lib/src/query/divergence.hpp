#pragma once

#include <cmath>
#include <numbers>

#include "run/wide.hpp"

namespace credence::detail {

/// p ln(p / q) - p + q. Over a table these add up to the usual p ln(p / q), but none is negative, so nothing cancels.
inline Wide divergence(Wide p, Wide q) {
  if (p.is_zero()) return q;
  const Wide ratio = p / q;
  const double excess = ratio.value() - 1;
  if (std::abs(excess) < 1e-3) {
    return q * (excess * excess * (1.0 / 2 - excess * (1.0 / 6 - excess * (1.0 / 12 - excess / 20))));
  }
  if (std::abs(excess) < 0.5) return q * ((1 + excess) * std::log1p(excess) - excess);
  const double logarithm = ratio.log10() * std::numbers::ln10;
  return excess > 0 ? p * (logarithm - 1 + (q / p).value()) : q * (1 + ratio.value() * (logarithm - 1));
}

}  // namespace credence::detail
