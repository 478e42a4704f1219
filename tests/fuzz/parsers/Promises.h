#pragma once

#include "lockscope/base/Result.h"

#define REQUIRE(condition) ((condition) ? void() : qFatal("Broken: %s, at %s:%d", #condition, __FILE__, __LINE__))

namespace lockscope::fuzz {

[[nodiscard]] inline bool isPrintable(const QString& text)
{
    return std::ranges::none_of(text, [](QChar c) { return c != u'\n' && c.category() == QChar::Other_Control; });
}

/// If it was not, the refusal must be fit to show.
template <typename T>
bool isAccepted(const Result<T>& result)
{
    if (!result && (result.error().message.isEmpty() || !isPrintable(result.error().message)))
        qFatal("Broken: a message fit to show, in %s", result.error().message.toUtf8().toPercentEncoding(" ").data());
    return result.has_value();
}

} // namespace lockscope::fuzz
