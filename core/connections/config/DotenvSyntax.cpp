#include "lockscope/connections/config/Settings.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

qsizetype closingQuote(const QString& text, qsizetype opening)
{
    for (auto i = opening + 1; i < text.size(); ++i) {
        if (text[i] == text[opening])
            return i;
        if (text[i] == u'\\' && text[opening] == u'"')
            ++i;
    }
    return -1;
}

qsizetype endOfLine(const QString& text, qsizetype from)
{
    const auto end = text.indexOf('\n', from);
    return end < 0 ? text.size() : end;
}

} // namespace

Result<QList<Settings>> parseDotenv(const QString& text)
{
    static const QRegularExpression assignment(R"(\A\s*(?:export\s+)?([\w.-]+)\s*=\s*)");
    static const QRegularExpression comment(R"((\A|\s)#.*)");
    static const QRegularExpression escape(R"(\\(["\\$]))");
    QList<Setting> variables;
    int number = 1;
    for (qsizetype start = 0; start < text.size(); ++number) {
        const auto line = text.sliced(start, endOfLine(text, start) - start);
        auto end = start + line.size();
        if (const auto match = assignment.match(line); match.hasMatch()) {
            Setting variable{match.captured(1), line.sliced(match.capturedEnd()), number};
            if (variable.value.startsWith('"') || variable.value.startsWith('\'')) {
                const auto opening = start + match.capturedEnd();
                const auto closing = closingQuote(text, opening);
                if (closing < 0)
                    return badLine(number, Tr::tr("A quote is not closed."));
                variable.value = text.sliced(opening + 1, closing - opening - 1);
                variable.isLiteral = text[opening] == u'\'' || variable.value.contains("\\${");
                if (text[opening] == u'"')
                    variable.value.replace(escape, "\\1");
                number += static_cast<int>(variable.value.count('\n'));
                end = endOfLine(text, closing);
            } else {
                variable.value = variable.value.remove(comment).trimmed();
                // Laravel's word for no value.
                if (variable.value == "null" || variable.value == "(null)")
                    variable.value.clear();
            }
            variables << variable;
        }
        start = end + 1;
    }
    return QList<Settings>{Settings::ofVariables(variables)};
}

} // namespace lockscope::connections::config
