#pragma once

#include <functional>

namespace credence::detail {

using Curve = std::function<double(double)>;

/// The integral of weight(t) * exp(log_density(t)) over [low, high], which holds 0 and may be infinite.
/// `log_density` is concave and, on that range, peaks at log_density(0) = 0. No weight means 1.
double integrate_from_peak(const Curve& log_density, double low, double high, const Curve& weight = {});

/// Where an increasing curve crosses 0 in [low, high], both finite; the nearer end if it does not.
double solve_increasing(const Curve& curve, double low, double high);

}  // namespace credence::detail
