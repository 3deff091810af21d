#include "widgets/common/job_pool.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace rigsight {

QThreadPool* jobPool() {
    static auto* const pool = new QThreadPool(QCoreApplication::instance());
    return pool;
}

} // namespace rigsight
