// Statistics of weighted values, each from one or two vector passes. All but summarise() need the
// values' summary, and there must be at least one value.
#ifndef YUDO_KERNELS_STATISTICS_H
#define YUDO_KERNELS_STATISTICS_H

#include "kernels/values.h"
#include "numerics/curve.h"

namespace yudo {

// Sets values.summary, whatever the values are. With `check_whole`, returns whether every value
// was seen to be a whole number; it may answer false past 2^52.
bool summarise(Values& values, bool check_whole = false);

// The values of a table, summarised.
Values summarised(const Table& table);

// The moments and the range of a sample, from those of its parts.
Summary pooled_moments(Span<const Summary> parts);

double mean_distance(const Values& values, double from);

// The mean of log(1 + x / scale), for values of 0 or more, with its derivatives in log(scale).
Curve<double> mean_log1p(const Values& values, double scale);

// The log of the mean of exp(rate x), for a rate above 0, and its first three derivatives in that.
std::array<double, 4> cumulants(const Values& values, double rate);

// The rest are for positive values.

// The mean of log(x / reference).
double mean_log_ratio(const Values& values, double reference);

// log x has the mean log(centre) + offset, and this standard deviation.
struct LogMoments {
  double centre, offset, sd;
};
LogMoments log_moments(const Values& values);

// The log of a mean less the mean of the logs, to full relative precision however small it is:
// for x, for 1 - x, and for 1 / x.
double log_gap(const Values& values);
double log_gap_of_complement(const Values& values);
double log_gap_of_reciprocal(const Values& values, double harmonic_mean);

struct HarmonicMoments {
  double mean;
  double excess;  // the arithmetic mean over the harmonic mean, less 1
};
HarmonicMoments harmonic_moments(const Values& values);

void write_log_ratios(const Values& values, double reference, double* out);

// Replaces each value by its exponential.
void exponentiate(Span<double> logs);

}  // namespace yudo

#endif
