#include "integration/target.h"

#include <algorithm>

#include "integration/other_peaks.h"
#include "integration/peak.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

using Eigen::Index;

constexpr int kOtherStarts = 12;
constexpr double kWidthsPerUnit = 5;

// Nothing at a kink, where the curvature promises a drop of 1/2 over a step that changes little.
std::optional<Proposal> laplace_approximation(const Target& target, const NewtonResult& top) {
  if (top.status != NewtonStatus::kMaximum) return std::nullopt;
  for (Index i = 0; i < target.size(); ++i) {
    Vector step = top.point;
    step[i] += 1 / std::sqrt(-top.local.hessian(i, i));
    if (top.local.value - target.value(step) < 0.05) return std::nullopt;
  }
  return Proposal::around(top.point, -top.local.hessian);
}

}  // namespace

void refuse_sampling(const std::string& reason) {
  throw NumericError("Importance sampling cannot be trusted here: " + reason +
                     ". A proper `prior`, or `lower` and `upper` around one peak, may help.");
}

Target::Target(Integrand& integrand) : integrand_(integrand), x_(integrand.size()) {
  std::vector<Peak> peaks;
  for (std::size_t i = 0; i < x_.size(); ++i) {
    peaks.push_back(integrand.guess(i));
    x_[i] = peaks[i].x;
  }
  for (std::size_t step = 0; step < 4 * x_.size(); ++step) {
    const std::size_t i = step % x_.size();
    const LogFunction slice = [&](double x, double /*log_floor*/) {
      x_[i] = x;
      return integrand(x_);
    };
    peaks[i] = find_peak(slice, integrand.range(i), peaks[i]).peak;
    x_[i] = peaks[i].x;
  }
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const Chart chart(integrand.range(i), x_[i]);
    const double unit = kWidthsPerUnit * peaks[i].width / chart.central_stretch();
    const Interval reach = {-chart.reach(kLeft), chart.reach(kRight)};
    axes_.push_back({chart, unit, chart.range().is_whole_line() ? Interval{} : reach});
  }
}

double Target::value(const Vector& point) const {
  double log_stretch = 0;
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const Axis& axis = axes_[i];
    const double u = point[static_cast<Index>(i)] * axis.unit;
    if (!(axis.reach.lower < u && u < axis.reach.upper)) return kNaN;
    x_[i] = axis.chart.x(u);
    log_stretch += axis.chart.log_stretch(x_[i]) + std::log(axis.unit);
  }
  return integrand_(x_).log_value + log_stretch;
}

// NaN outside the range.
Vector Target::point_of(const Point& x) const {
  Vector point(size());
  for (std::size_t i = 0; i < x.size(); ++i)
    point[static_cast<Index>(i)] = axes_[i].chart.u(x[i]) / axes_[i].unit;
  return point;
}

std::vector<Vector> Target::distant_points(const Vector& top, Random& random) const {
  std::vector<Vector> points(kOtherStarts, Vector(size()));
  for (Vector& point : points) {
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const Axis& axis = axes_[i];
      const double far = axis.chart.range().is_whole_line() ? 2 * std::abs(axis.chart.x(0)) : 1;
      point[static_cast<Index>(i)] = random.normal() * std::max(far / axis.unit, 2.0);
    }
  }
  Point peak(x_.size());
  std::vector<double> widths(x_.size());
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const Axis& axis = axes_[i];
    peak[i] = axis.chart.x(top[static_cast<Index>(i)] * axis.unit);
    widths[i] = axis.unit * axis.chart.central_stretch() / kWidthsPerUnit;
  }
  const auto log_height = [&](const Point& x) { return value(point_of(x)); };
  for (const Point& image : mirror_images(peak, widths, log_height))
    points.push_back(point_of(image));
  return points;
}

Proposal first_proposal(const Target& target, Random& random) {
  NewtonResult top = newton_maximise(target, Vector::Zero(target.size()));
  if (top.status == NewtonStatus::kEscapes || top.status == NewtonStatus::kFlat) {
    refuse_sampling(
        "the integrand does not fall in every direction, so its convergence is undecided");
  }
  std::optional<Proposal> proposal = laplace_approximation(target, top);
  if (!proposal) {  // a kink or a jump at the peak: start from the widths along the axes
    const Matrix precision =
        Matrix::Identity(target.size(), target.size()) * kWidthsPerUnit * kWidthsPerUnit;
    proposal = Proposal::around(top.point, precision);
  }
  for (const Vector& start : target.distant_points(top.point, random)) {
    const NewtonResult rival = newton_maximise(target, start);
    const std::optional<Proposal> there = laplace_approximation(target, rival);
    if (!there || proposal->distance(rival.point) < 3) continue;
    const double log_ratio =
        rival.local.value + there->log_volume() - top.local.value - proposal->log_volume();
    if (std::abs(log_ratio) < -std::log(kStandardError / 10)) {
      refuse_sampling("the integrand has more than one peak");
    }
    if (log_ratio > 0) {
      top = rival;
      proposal = there;
    }
  }
  return *proposal;
}

}  // namespace yudo::integration
