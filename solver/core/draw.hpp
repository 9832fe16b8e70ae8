// Prints a picture in mid-search with one call: `ahc::draw(state)`, or `ahc::draw(input, answer)`.
// It takes whatever a `scene_of` in the arguments' namespace takes. In a bundle it compiles to nothing.
#pragma once

#include <iostream>

#include "core/internal/text_painter.hpp"
#include "core/scene.hpp"

namespace ahc {

template <class... Subject>
void draw([[maybe_unused]] const Subject&... subject) {
#ifndef AHC_BUNDLE
  std::cerr << plain_picture(scene_of(subject...));
#endif
}

}  // namespace ahc
