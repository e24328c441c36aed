// These run in one window, in this order.
import './sidebar.suite';
import './finding.suite';
import './links.suite';
import './links-agent.suite';
