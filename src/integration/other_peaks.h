// A search along one variable at a time can pass beside a peak that lies off its lines.
#ifndef YUDO_INTEGRATION_OTHER_PEAKS_H
#define YUDO_INTEGRATION_OTHER_PEAKS_H

#include <functional>
#include <vector>

#include "mle/optimum.h"

namespace yudo::integration {

// Where symmetry would put a twin of a peak, as between the labels of a mixture: the few highest of
// the points that exchange two of its coordinates or change the sign of one. A move counts only if
// it is many `widths` long, and a coordinate whose width is NaN stays.
std::vector<Point> mirror_images(const Point& peak, const std::vector<double>& widths,
                                 const std::function<double(const Point&)>& log_height);

// The distinct maxima to which climbs lead from scattered starts, which are the same at every call,
// and from mirror images.
// If there are several, each comes with a point on either flank, to set it off from the slope of
// another. If there is only the first, there are no points.
std::vector<Point> other_peaks(const LogLikelihood& likelihood, const Fixed& fixed,
                               const Point& start, const Optimum& first);

}  // namespace yudo::integration

#endif
