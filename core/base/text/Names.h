#pragma once

#include <QStringList>

#include <algorithm>
#include <array>
#include <optional>

namespace lockscope {

/// How a value of an enumeration is spelled in files, arguments and JSON. Never translated.
template <typename Enum>
struct Named {
    Enum value;
    const char* name;
};

template <typename Enum, size_t Count>
using Names = std::array<Named<Enum>, Count>;

template <typename Enum, size_t Count>
[[nodiscard]] QString nameOf(Enum value, const Names<Enum, Count>& names)
{
    return QString::fromLatin1(std::ranges::find(names, value, &Named<Enum>::value)->name);
}

/// Ignores letter case and surrounding spaces.
template <typename Enum, size_t Count>
[[nodiscard]] std::optional<Enum> valueNamed(QStringView text, const Names<Enum, Count>& names)
{
    for (const auto& [value, name] : names) {
        if (text.trimmed().compare(QLatin1StringView(name), Qt::CaseInsensitive) == 0)
            return value;
    }
    return std::nullopt;
}

template <typename Enum, size_t Count>
[[nodiscard]] QStringList allNames(const Names<Enum, Count>& names)
{
    QStringList list;
    for (const auto& entry : names)
        list << QString::fromLatin1(entry.name);
    return list;
}

} // namespace lockscope
