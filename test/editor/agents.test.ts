// These run in one window, in this order.
import './skills.suite';
import './apps.suite';
import './end-to-end.suite';
