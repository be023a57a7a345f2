// The profile log-likelihood of an end of the support. Its argument, a position, is the log of the
// end's distance from the data. With the end fixed the other parameters are well behaved, whereas
// with it free they lie along a narrow, curved ridge, and can meet a pole or a kink.
#ifndef YUDO_MLE_END_PROFILE_H
#define YUDO_MLE_END_PROFILE_H

#include <map>
#include <optional>

#include "mle/end_likelihood.h"

namespace yudo {

// Every Optimum here is in the parameters of the EndLikelihood, which must outlive the profile.
class EndProfile {
 public:
  // `seed` is a start for the other parameters, or empty.
  EndProfile(const EndLikelihood& likelihood, Fixed fixed, Point seed = {});

  // The positions that are searched, and those between which the data have their detail: from the
  // gap between the two values nearest to the end, to the range of them all.
  Interval searched() const { return searched_; }
  Interval detailed() const { return detailed_; }
  // The end at each position where it meets a limit of censoring or truncation: a possible kink.
  const std::map<double, double>& kinks() const { return kinks_; }

  const Optimum& at(double position);
  // Differences in the profile below this may be rounding error.
  double noise(double value) const { return 1e-11 * (std::abs(value) + likelihood_.weight()); }

  // The maximum between two positions, given one between them where the profile is higher.
  Optimum peak(Interval bracket, double inside);
  // The maximum at a position, if the profile has a kink there and falls to both sides.
  std::optional<Optimum> peak_at_kink(double position);
  // For a profile that rises all the way to the data. If the density there is finite, so is the
  // likelihood, and that is its maximum.
  std::optional<Optimum> peak_at_data();

 private:
  void measure_data();
  Optimum optimise_at(double end, std::vector<Point> starts) const;
  std::vector<Point> starts_near(double position) const;
  std::optional<Optimum> verified(Interval bracket, double position);
  Optimum by_differences(double position);

  const EndLikelihood& likelihood_;
  Fixed fixed_;
  Point seed_;
  Interval searched_, detailed_;
  double rounding_ = 0;  // of the end
  std::map<double, double> kinks_;
  std::map<double, Optimum> visited_;
};

// Newton's method, for only as many steps as a regular maximum needs.
Optimum optimise_briefly(const LogLikelihood& likelihood, Point start, const Fixed& fixed);

}  // namespace yudo

#endif
