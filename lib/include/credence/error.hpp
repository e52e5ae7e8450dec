#pragma once

#include <stdexcept>

namespace credence {

/// The base of everything that the library throws on purpose. The message is written for the end user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bad file, name or value. A fault in a file starts "FILE:LINE: "; several faults take a line each.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The evidence has probability 0, so no posterior exists.
class ImpossibleEvidence : public Error {
 public:
  using Error::Error;
};

/// The answer would exceed Options::memory or Options::max_seconds. Thrown before any large table is allocated.
class TooCostly : public Error {
 public:
  using Error::Error;
};

/// Options::progress asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace credence
