// The three ways in which yudo says that there is no answer. R users read these messages.
#ifndef YUDO_NUMERICS_ERRORS_H
#define YUDO_NUMERICS_ERRORS_H

#include <stdexcept>
#include <string>

namespace yudo {

class Error : public std::runtime_error {
 public:
  Error(const char* kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  const char* kind() const { return kind_; }

 private:
  const char* kind_;
};

// Names the argument, the offending value and its position, the rule, and any remedy.
struct InputError : Error {
  explicit InputError(const std::string& message) : Error("input", message) {}
};

// Says why no maximum exists.
struct NoMleError : Error {
  explicit NoMleError(const std::string& reason)
      : Error("no_mle", "The likelihood has no maximum: " + reason + ".") {}
};

// Says what could not be computed to tolerance.
struct NumericError : Error {
  explicit NumericError(const std::string& message) : Error("numeric", message) {}
};

// A number as R would print it in a message, with up to 15 digits.
std::string to_text(double value);

}  // namespace yudo

#endif
