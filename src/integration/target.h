// What importance sampling aims at: the integrand in standard coordinates, and its one peak.
#ifndef YUDO_INTEGRATION_TARGET_H
#define YUDO_INTEGRATION_TARGET_H

#include <string>
#include <vector>

#include "integration/integrand.h"
#include "integration/proposal.h"

namespace yudo::integration {

constexpr double kStandardError = 1e-3;  // that sampling aims for

[[noreturn]] void refuse_sampling(const std::string& reason);

// The integrand in coordinates that are free of bounds, and scaled to its peak along each axis.
class Target final : public Objective {
 public:
  explicit Target(Integrand& integrand);

  Eigen::Index size() const { return static_cast<Eigen::Index>(x_.size()); }
  double value(const Vector& point) const override;
  // The variables themselves, at the last value.
  const std::vector<double>& last_x() const { return x_; }

  // Points that may lie on another peak than the one at `top`.
  std::vector<Vector> distant_points(const Vector& top, Random& random) const;

 private:
  struct Axis {
    Chart chart;
    double unit;
    Interval reach;
  };

  Vector point_of(const Point& x) const;

  Integrand& integrand_;
  mutable std::vector<double> x_;
  std::vector<Axis> axes_;
};

// Climbs from several starts, and refuses a second peak. No weight would ever reveal one that is
// never drawn near.
Proposal first_proposal(const Target& target, Random& random);

}  // namespace yudo::integration

#endif
