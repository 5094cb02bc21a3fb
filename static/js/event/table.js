import { link } from "../table/link.js";
import { follow } from "./follow.js";

follow(link);
