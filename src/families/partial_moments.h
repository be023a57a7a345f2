// The moments of one side of a distribution about a centre, by quadrature or by summation.
#ifndef YUDO_FAMILIES_PARTIAL_MOMENTS_H
#define YUDO_FAMILIES_PARTIAL_MOMENTS_H

#include <vector>

#include "families/family.h"

namespace yudo {

// The family and theta must outlive it.
class PartialMoments {
 public:
  PartialMoments(const Family& family, Doubles theta, double size, const KnownMoments& known)
      : family_(family), theta_(theta), size_(size), known_(known) {}

  double quantile(Tail tail, double p) const;

  // log E[min(D, most)^order], where D is how far X lies beyond the centre on that side, or 0. It
  // is infinite if the moment is, and NaN if it cannot be computed. For counts, the centre is one.
  double log_beyond(double centre, Tail side, double order, double most = kInf) const;

 private:
  // One side, whose distances from the centre go up to `length`.
  struct Side {
    double centre;
    Tail tail;
    double length, log_mass;
  };

  Doubles sizes() const;
  std::vector<double> logs_at(Part part, const Side& side, Doubles distances) const;
  double log_mass_beyond(const Side& side, double distance) const;
  double distance_with(const Side& side, double mass_beyond) const;

  double log_integral(const Side& side, double order) const;

  // These three are in units of the side's mass.
  std::vector<double> log_terms(const Side& side, double order, Doubles distances) const;
  double sum(const Side& side, double order) const;
  double far_sum(const Side& side, double order, double first, double typical) const;

  const Family& family_;
  Doubles theta_;
  double size_;
  KnownMoments known_;
};

}  // namespace yudo

#endif
