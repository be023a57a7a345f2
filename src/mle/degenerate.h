// Samples whose rows show that there can be no maximum.
#ifndef YUDO_MLE_DEGENERATE_H
#define YUDO_MLE_DEGENERATE_H

#include "likelihood/sample.h"

namespace yudo {

// Throws InputError, naming the first row that is impossible at `theta`, if there is one.
void check_rows_possible(const Sample& sample, const Fixed& fixed, const Point& theta);

// Throws NumericError if the values are so near an end of the doubles that an estimate may
// overflow. A search that has failed on such values shows nothing about the likelihood.
void check_within_doubles(const Sample& sample, const Point& reached);

// Throws NoMleError if the pattern of the data alone shows that there is no maximum.
void check_not_degenerate(const Sample& sample, const Fixed& fixed);

}  // namespace yudo

#endif
