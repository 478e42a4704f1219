#include "ui/lessons/Route.h"

#include "lockscope/lessons/Lesson.h"

namespace lockscope::ui {

Route Route::through(const QString& lesson)
{
    Route route;
    route.m_lessons = lessons::defaultPath().contains(lesson) ? lessons::defaultPath() : lessons::lessonNames();
    return route;
}

std::optional<QString> Route::before(const QString& lesson) const
{
    const auto place = m_lessons.indexOf(lesson);
    return place > 0 ? std::optional(m_lessons[place - 1]) : std::nullopt;
}

std::optional<QString> Route::after(const QString& lesson) const
{
    const auto next = m_lessons.indexOf(lesson) + 1;
    return next < m_lessons.size() ? std::optional(m_lessons[next]) : std::nullopt;
}

} // namespace lockscope::ui
