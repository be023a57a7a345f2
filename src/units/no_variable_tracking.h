// R compiles with -g, and in the largest units GCC would spend up to a quarter of its time tracking
// variables for a debugger. The link leaves those records out anyway. Before GCC 12, the pragma
// would also reset other options.
#ifndef YUDO_UNITS_NO_VARIABLE_TRACKING_H
#define YUDO_UNITS_NO_VARIABLE_TRACKING_H

#if !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__)
#pragma GCC optimize("no-var-tracking-assignments", "no-var-tracking")
#endif

#endif
