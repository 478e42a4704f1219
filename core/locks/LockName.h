#pragma once

#include <QByteArray>

#include <concepts>
#include <string_view>

namespace lockscope {

/// A parameter that takes a lock's name as a QByteArray, a C string, a std::string or a std::string_view.
class LockName {
public:
    template <std::convertible_to<QByteArray> Text>
    LockName(Text name)
        : m_bytes(std::move(name))
    {
    }

    template <std::convertible_to<std::string_view> Text>
        requires(!std::convertible_to<Text, QByteArray>)
    LockName(const Text& name)
        : m_bytes(QByteArrayView(std::string_view(name)).toByteArray())
    {
    }

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }

private:
    QByteArray m_bytes;
};

} // namespace lockscope
