// These run in one window, in this order.
import './transfer.suite';
import './pages-and-model.suite';
import './sync.suite';
