#pragma once

#include "lockscope/base/text/Names.h"

#include <QColor>
#include <QFont>

#include <functional>

class QObject;

namespace lockscope::ui {

enum class Scheme { System, Light, Dark };

inline constexpr Names<Scheme, 3> schemeNames{
    {{Scheme::System, "system"}, {Scheme::Light, "light"}, {Scheme::Dark, "dark"}}};

/// A colour by its meaning. Each is legible as text on the palette's base.
enum class Tone { Text, Muted, Accent, OnAccent, Good, Warning, Danger };

enum class TextStyle { Body, Strong, Caption, Heading, Figure, Code, CodeHeading };

namespace theme {

/// Sets the palette and the look of the whole application.
void apply(Scheme scheme);

/// Ask at each paint: these follow the palette.
[[nodiscard]] QColor color(Tone tone);
/// A background on which color(tone) stays legible.
[[nodiscard]] QColor wash(Tone tone);
/// The surface with a share of `color`. Unlike a translucent colour, it hides what lies under it.
[[nodiscard]] QColor tint(const QColor& color, float share);
[[nodiscard]] QColor surface();
[[nodiscard]] QColor line();
/// For the series of a plot or the holders of a lock, in order. They repeat after eight.
[[nodiscard]] QColor seriesColor(int index);

[[nodiscard]] QFont font(TextStyle style);

/// Presentation mode multiplies the size of all type and marks. A scale of 1 ends it.
void setScale(double scale);
[[nodiscard]] double scale();
[[nodiscard]] bool isPresenting();
[[nodiscard]] int scaled(int pixels);
/// Calls `adapt` now, and after each change of scale or scheme while `context` lives. Earlier ones are called first.
void keepScaled(const QObject* context, const std::function<void()>& adapt);
/// The width of this many digits of body text.
[[nodiscard]] int widthOfDigits(double count);
[[nodiscard]] int lineHeight();

/// The unit of every margin and spacing.
inline constexpr int gap = 8;
inline constexpr int iconSize = 16;

} // namespace theme

} // namespace lockscope::ui
