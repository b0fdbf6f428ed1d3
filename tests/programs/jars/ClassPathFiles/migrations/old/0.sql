drop table z;
