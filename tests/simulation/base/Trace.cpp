#include "simulation/base/Trace.h"

#include <QByteArray>

#include <algorithm>
#include <iostream>

namespace lockscope::simulation {

std::string Trace::stamp(TimePoint moment) const
{
    return QByteArray::number(toSeconds(moment - m_start), 'f', 6).toStdString();
}

std::string printable(std::string text)
{
    for (auto at = text.find(commonIdPrefix); at != std::string::npos; at = text.find(commonIdPrefix, at))
        text.erase(at, commonIdPrefix.size());
    std::ranges::replace_if(text, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    return text;
}

void Trace::write(std::string text)
{
    const auto line = stamp(worldTime()) + ' ' + printable(std::move(text)) + '\n';
    m_hash = m_hash * 31 + std::hash<std::string>()(line);
    // Flushed, so that the trace of a crash is whole.
    if (m_mode == Mode::Printed)
        std::cout << line << std::flush;
}

std::string describe(Duration duration)
{
    return QByteArray::number(toSeconds(duration), 'g', 6).toStdString() + 's';
}

} // namespace lockscope::simulation
