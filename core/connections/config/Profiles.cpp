#include "lockscope/connections/config/Profiles.h"

#include "lockscope/base/text/Escaping.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

QStringList profilesNamedIn(const QString& text)
{
    static const QRegularExpression operators(R"([\s,|&!()]+)");
    return text.split(operators, Qt::SkipEmptyParts);
}

bool isMet(QString condition, const QStringList& active)
{
    // Brackets are worked out from the inside, and leave a word that is no profile's name.
    const QString met = "\1";
    for (auto end = condition.indexOf(')'); end >= 0; end = condition.indexOf(')')) {
        const auto start = condition.lastIndexOf('(', end);
        if (start < 0)
            return false;
        condition.replace(start, end + 1 - start,
                          isMet(condition.sliced(start + 1, end - start - 1), active) ? met : "\2");
    }
    const auto holds = [&](QString term) {
        const bool isNegated = term.count('!') % 2 == 1;
        term = term.remove('!').trimmed();
        return (term == met || active.contains(term)) != isNegated;
    };
    return std::ranges::any_of(condition.replace(',', '|').split('|'),
                               [&](const QString& option) { return std::ranges::all_of(option.split('&'), holds); });
}

QStringList profilesUnder(Values& values, const QString& key)
{
    auto names = values.list(key);
    if (names.size() > mostProfiles) {
        values.refuse(key, Tr::tr("There are too many profiles."));
        return {};
    }
    if (names.join(',').contains('@'))
        values.refuse(key, Tr::tr("The build fills it in. Choose the profile with --spring-profile."));
    return names;
}

QString listed(const QStringList& names)
{
    return escaped(names.join(", ").toUtf8());
}

} // namespace lockscope::connections::config
