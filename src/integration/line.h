// The integral over one variable: cuts the range at kinks and between separate peaks, and adds up
// the pieces.
#ifndef YUDO_INTEGRATION_LINE_H
#define YUDO_INTEGRATION_LINE_H

#include <vector>

#include "integration/piece.h"
#include "integration/survey.h"

namespace yudo::integration {

Area integrate_line(const LogFunction& f, const Line& line, Goal goal,
                    std::vector<PieceTable>* tables = nullptr);

}  // namespace yudo::integration

#endif
